/** The build writes it. A host that compresses the module does not give its true length. */
export const WASM_BYTES: number;
