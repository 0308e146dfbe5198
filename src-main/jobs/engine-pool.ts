import { EvenhandError, fromFailure } from '../../shared/errors';
import type { EngineProcess } from './engine-process';
import type { Notice, Order, ReportProgress, Tasks } from './protocol';

export interface JobControl {
  signal: AbortSignal;
  report: ReportProgress;
}

export type Output<Task extends Tasks[string]> = Awaited<ReturnType<Task>>;

interface Job extends JobControl {
  order: Order;
  resolve(output: unknown): void;
  reject(error: EvenhandError): void;
}

interface Engine {
  process: EngineProcess;
  job: Job | null;
  /** Set once it has been told to die, and takes no more work. */
  killed: boolean;
  exited: Promise<void>;
}

function cancelled(): EvenhandError {
  return new EvenhandError('cancelled', 'Cancelled. Nothing was changed.');
}

function stopped(): EvenhandError {
  return new EvenhandError(
    'engine-stopped',
    'The calculation stopped unexpectedly, perhaps for lack of memory. Nothing was lost. Close other programs and try again.',
  );
}

/** Runs tasks in engine processes, which start on demand and are kept for the next job. */
export class EnginePool<Served extends Tasks> {
  private readonly engines = new Set<Engine>();
  private readonly waiting: Job[] = [];
  private closed = false;

  constructor(
    private readonly spawn: () => EngineProcess,
    readonly size: number,
  ) {}

  run<Name extends keyof Served & string>(
    task: Name,
    input: Parameters<Served[Name]>[0],
    control: JobControl,
  ): Promise<Output<Served[Name]>> {
    if (this.closed || control.signal.aborted) return Promise.reject(cancelled());
    let cancel: () => void;
    const output = new Promise<Output<Served[Name]>>((resolve, reject) => {
      const job: Job = { ...control, order: { task, input }, resolve, reject };
      cancel = () => this.cancel(job);
      control.signal.addEventListener('abort', cancel);
      this.waiting.push(job);
      this.startWaiting();
    });
    return output.finally(() => control.signal.removeEventListener('abort', cancel));
  }

  /** In this process, where a task can be cancelled only as it reports progress. */
  async runHere<Name extends keyof Served & string>(
    tasks: Served,
    task: Name,
    input: Parameters<Served[Name]>[0],
    { signal, report }: JobControl,
  ): Promise<Output<Served[Name]>> {
    const goOn = (): void => {
      if (this.closed || signal.aborted) throw cancelled();
    };
    goOn();
    return (await tasks[task](input, (progress) => {
      goOn();
      report(progress);
    })) as Output<Served[Name]>;
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const job of this.waiting.splice(0)) job.reject(cancelled());
    const engines = [...this.engines];
    for (const engine of engines) this.kill(engine);
    await Promise.all(engines.map(({ exited }) => exited));
  }

  /** An engine that is busy with arithmetic hears no messages, so cancelling is killing. */
  private cancel(job: Job): void {
    const position = this.waiting.indexOf(job);
    if (position >= 0) this.waiting.splice(position, 1)[0].reject(cancelled());
    for (const engine of this.engines) if (engine.job === job) this.kill(engine);
  }

  /** The job ends only with the exit, so that its caller never tidies up files that are still being written. */
  private kill(engine: Engine): void {
    engine.killed = true;
    engine.process.kill();
  }

  private startWaiting(): void {
    while (this.waiting.length > 0) {
      const idle = [...this.engines].find(({ job, killed }) => !job && !killed);
      if (!idle && this.engines.size >= this.size) return;
      const engine = idle ?? this.startEngine();
      engine.job = this.waiting.splice(0, 1)[0];
      engine.process.send(engine.job.order);
    }
  }

  private startEngine(): Engine {
    const process = this.spawn();
    const exited = new Promise<void>((resolve) => {
      process.onExit(() => {
        this.engines.delete(engine);
        engine.job?.reject(engine.killed ? cancelled() : stopped());
        resolve();
        this.startWaiting();
      });
    });
    const engine: Engine = { process, job: null, killed: false, exited };
    process.onMessage((notice) => this.hear(engine, notice as Notice));
    this.engines.add(engine);
    return engine;
  }

  private hear(engine: Engine, notice: Notice): void {
    const { job } = engine;
    if (!job || engine.killed) return;
    if (notice.type === 'progress') return job.report(notice.progress);
    engine.job = null;
    if (notice.type === 'done') job.resolve(notice.output);
    else job.reject(fromFailure(notice.failure));
    this.startWaiting();
  }
}
