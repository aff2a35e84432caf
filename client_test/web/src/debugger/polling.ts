/**
 * Runs `task` now, and again `pauseMs` after each run ends, so that a slow server never has two to answer. A hidden
 * tab asks nothing.
 */
export function poll(pauseMs: number, task: () => void | Promise<void>): void {
  const run = async (): Promise<void> => {
    try {
      if (!document.hidden) await task();
    } finally {
      setTimeout(() => void run(), pauseMs);
    }
  };
  void run();
}
