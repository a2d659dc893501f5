// For the prelude, the module is its way to the Go side: see globals.go.
declare module 'esengine' {
    export const host: {
        print(text: string, isWarning: boolean): void;
        /** Sim time, in milliseconds. */
        now(): number;
        /** Takes an id and then the arguments of setTimeout, and returns that id. */
        setTimeout(id: number, ...args: unknown[]): number;
        clearTimeout(id: number): void;
        /** The prototype of a script's own components: see missing.go. */
        fieldWatcher: object;
        /** Says what an object of the engine's is. */
        label(value: unknown): string | undefined;
        hasPrivateFields(value: object): boolean;
        /** Throws for a locale or an option that dates do not support. */
        checkDateArguments(method: string, locales: unknown, options: unknown): void;
        install(prelude: {
            exports: object;
            inert: object;
            show(value: unknown, thrown?: boolean): string;
            duplicate(value: unknown): unknown;
        }): void;
    };
}
