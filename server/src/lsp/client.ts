import {
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  ErrorCodes,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
} from 'vscode-languageserver/node';
import { InputError } from '../errors';
import { describeFault, FAULT_MESSAGE } from './faults';
import type { InitializationOptions, Notifications, Requests } from './protocol';

type Handler<Params, Result> = (params: Params, signal: AbortSignal) => Result | Promise<Result>;

/** The editor at the other end. Every answer and message passes through here, which keeps note text out of errors. */
export class Client {
  constructor(
    readonly connection: Connection,
    readonly capabilities: ClientCapabilities,
    readonly options: InitializationOptions,
  ) {}

  /** Wraps a request's handler, so that it answers at once when cancelled and fails alone. */
  guard<Params, Result>(
    handler: Handler<Params, Result>,
  ): (params: Params, token: CancellationToken) => Promise<Result> {
    return async (params, token) => {
      const controller = new AbortController();
      const cancelled = new Promise<never>((_, reject) =>
        token.onCancellationRequested(() => {
          controller.abort();
          reject(controller.signal.reason);
        }),
      );
      try {
        return await Promise.race([cancelled, (async () => handler(params, controller.signal))()]);
      } catch (error) {
        if (controller.signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');
        if (error instanceof ResponseError) throw error;
        const code = error instanceof InputError ? LSPErrorCodes.RequestFailed : ErrorCodes.InternalError;
        throw new ResponseError(code, this.explain(error));
      }
    };
  }

  onRequest<Method extends keyof Requests>(
    method: Method,
    handler: Handler<Requests[Method]['params'], Requests[Method]['result']>,
  ): void {
    this.connection.onRequest(method, this.guard(handler));
  }

  notify<Method extends keyof Notifications>(method: Method, params: Notifications[Method]): void {
    this.detach(this.connection.sendNotification(method, params));
  }

  /** A notification, not a request: some editors block until a message request is answered. */
  show(level: 'Error' | 'Warning' | 'Info', message: string): void {
    this.detach(this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType[level], message }));
  }

  /** What a user may be told of an error. One that the user cannot mend is logged. */
  explain(error: unknown): string {
    if (error instanceof InputError) return error.message;
    this.connection.console.error(describeFault(error));
    return FAULT_MESSAGE;
  }

  /** Lets work go on that no request waits for. */
  detach(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.explain(error));
  }
}
