import { type Server, type Socket } from "node:net";
/** Resolves to a paused connection. */
export declare function connectTo(folder: string, name: string): Promise<Socket>;
/** Connections are handed over paused. */
export declare function acceptAt(folder: string, name: string, accept: (socket: Socket) => void): Server;
export declare function sendLine<Message>(socket: Socket, message: Message): void;
export declare function onLines<Message>(socket: Socket, receive: (message: Message) => void): void;
