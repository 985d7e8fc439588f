import type * as Ort from 'onnxruntime-node';
import type { Network } from '../ner/tagger';

/** Opens the network on one thread: a note is too small to share out, and `--jobs` uses the other cores. */
export async function openNetwork(model: Uint8Array, warn: (message: string) => void): Promise<Network> {
  const { InferenceSession, Tensor } = loadRuntime(warn);
  const session = await InferenceSession.create(model, {
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    // The graph is one LSTM, with nothing to fuse: looking for that only slows the start.
    graphOptimizationLevel: 'disabled',
    // No two batches have one shape, so there is no pattern to plan by.
    enableMemPattern: false,
    logSeverityLevel: 4,
  });
  return { session, Tensor };
}

let runtime: typeof Ort | undefined;

/* eslint-disable @typescript-eslint/no-require-imports -- a runtime loads only after its telemetry is off */
function loadRuntime(warn: (message: string) => void): typeof Ort {
  if (runtime !== undefined) return runtime;
  process.env.ORT_DISABLE_TELEMETRY = '1';
  try {
    runtime = require('onnxruntime-node') as typeof Ort;
  } catch {
    runtime = require('onnxruntime-web') as typeof Ort;
    runtime.env.wasm.numThreads = 1;
    // At its default level it warns on standard error that it does not know the processor.
    runtime.env.logLevel = 'error';
    const remedy = process.platform === 'win32' ? ' Install the Visual C++ runtime for full speed.' : '';
    warn(`The native ONNX runtime did not load, so the slower WebAssembly runtime is in use.${remedy}`);
  }
  return runtime;
}
