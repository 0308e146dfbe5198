/** The first step of each random path taken after the posterior, well clear of the sampler's chain numbers. */
export const STREAMS = { favourableRate: 7001, crossCheck: 7002, forecast: 7003 } as const;
