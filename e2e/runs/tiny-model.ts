// Writes a language model in the GGUF format, with no training: only the last token matters, and it decides the next.
const WIDTH = 32;
const SURE = 30;

const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value) => Buffer.from(Float32Array.of(value).buffer);
const text = (value) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padded = (bytes) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 31)]);

const TYPES = { u32: [4, u32], i32: [5, u32], f32: [6, f32], text: [8, text] };

function key(name, type, value) {
  const [code, write] = TYPES[type];
  const body = Array.isArray(value)
    ? [u32(9), u32(code), u64(value.length), ...value.map(write)]
    : [u32(code), write(value)];
  return Buffer.concat([text(name), ...body]);
}

/** A model that always says `pieces`, a token each. Given `signs`, it says "+" or "-" with those chances instead. */
export function tinyModel({ pieces = [], signs = {} }) {
  const bytes = Array.from(
    { length: 256 },
    (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`,
  );
  const tokens = ["<unk>", "<s>", "</s>", ...bytes, ...pieces.map((piece) => piece.replaceAll(" ", "▁"))];
  const [END, FIRST_BYTE, FIRST_PIECE] = [2, 3, 259];

  // A token's embedding is its state: k + 1 for piece k, and 0 for any other.
  const embeddings = new Float32Array(tokens.length * WIDTH);
  for (const token of tokens.keys()) embeddings[token * WIDTH + Math.max(0, token - FIRST_PIECE + 1)] = 1;
  const output = new Float32Array(tokens.length * WIDTH);
  const lead = (state, token, logit) => output.set([logit / Math.sqrt(WIDTH)], token * WIDTH + state);
  for (const state of pieces.keys()) lead(state, FIRST_PIECE + state, SURE);
  if (pieces.length > 0) lead(pieces.length, END, SURE);
  for (const [sign, chance] of Object.entries(signs))
    lead(0, FIRST_BYTE + sign.charCodeAt(0), SURE + Math.log(chance));

  const tensors = [
    ["token_embd", [WIDTH, tokens.length], embeddings],
    ["output", [WIDTH, tokens.length], output],
    ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => [
      name,
      [WIDTH],
      new Float32Array(WIDTH).fill(1),
    ]),
    ...["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map((name) => [
      `blk.0.${name}`,
      [WIDTH, WIDTH],
      new Float32Array(WIDTH * WIDTH),
    ]),
  ];
  const sizes = {
    context_length: 8192,
    embedding_length: WIDTH,
    feed_forward_length: WIDTH,
    block_count: 1,
    "attention.head_count": 1,
  };
  const keys = [
    key("general.architecture", "text", "llama"),
    ...Object.entries(sizes).map(([name, size]) => key(`llama.${name}`, "u32", size)),
    key("llama.attention.layer_norm_rms_epsilon", "f32", 1e-9),
    key("tokenizer.ggml.model", "text", "llama"),
    key("tokenizer.ggml.tokens", "text", tokens),
    key(
      "tokenizer.ggml.scores",
      "f32",
      tokens.map(() => 0),
    ),
    key("tokenizer.ggml.token_type", "i32", [2, 3, 3, ...bytes.map(() => 6), ...pieces.map(() => 1)]),
  ];
  const data = tensors.map(([, , values]) => padded(Buffer.from(values.buffer)));
  const descriptions = tensors.map(([name, shape], index) =>
    Buffer.concat([
      text(`${name}.weight`),
      u32(shape.length),
      ...shape.map(u64),
      u32(0),
      u64(Buffer.concat(data.slice(0, index)).length),
    ]),
  );
  return Buffer.concat([
    padded(
      Buffer.concat([
        Buffer.from("GGUF"),
        u32(3),
        u64(tensors.length),
        u64(keys.length),
        ...keys,
        ...descriptions,
      ]),
    ),
    ...data,
  ]);
}
