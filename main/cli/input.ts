/** `-` stands for standard input. */
export async function textParam(argument: string): Promise<string> {
  if (argument !== '-') return argument;
  const { text } = await import('node:stream/consumers');
  return text(process.stdin);
}
