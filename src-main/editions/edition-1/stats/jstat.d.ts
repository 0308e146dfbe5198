/** jstat ships no types. Only what distributions.ts calls is declared. */
declare module 'jstat' {
  const jStat: {
    beta: {
      cdf(x: number, a: number, b: number): number;
      inv(p: number, a: number, b: number): number;
    };
    normal: {
      cdf(x: number, mean: number, sd: number): number;
      inv(p: number, mean: number, sd: number): number;
    };
    gammaln(x: number): number;
  };
  export default jStat;
}
