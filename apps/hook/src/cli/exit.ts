export const BAD_USAGE = 2;

/** A reader that has seen enough, such as `head`, is no fault. */
export function exitOnOutputError(): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : BAD_USAGE));
}
