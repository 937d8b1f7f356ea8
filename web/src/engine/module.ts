// The library, as WebAssembly that the page carries inside itself.

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(document.getElementById("engine")?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const unpacked = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** It is compiled once, and the page and every worker share the result. */
export const engineModule: Promise<WebAssembly.Module> = compile();
