// What a library can ask of the Go side, beyond what any script can: see library.go.
declare module 'esengine' {
    export const host: {
        /** Hands over the library's exports. */
        provide(exports: object): void;
        /** Returns a stand-in for a resource, which is defined when the script first uses it. */
        lazy<T>(define: () => ResourceDef<T>): ResourceDef<T>;
        /** Lets a system change a resource through Res, as its methods do. */
        alwaysWritable<T>(resource: ResourceDef<T>): ResourceDef<T>;
        /** Adds a system ahead of the script's own. Lower ranks come first. */
        addAhead(schedule: Schedule, system: SystemDef, rank: number): void;
        /** addSystemToSchedule, with constraints and a condition for this one place. */
        addWith(schedule: ScheduleLabel, system: SystemDef, options?: Ordering): void;
        /** Says which functions of the script a system calls, so that `check` sees the variables that they use. */
        calls(system: SystemDef, hooks: unknown[]): SystemDef;
        /** Sets what runs when the modules have ended, and what runs when their systems have been added. */
        afterModules(build: () => void, finish: () => void): void;
        /** Throws unless the script is still being loaded. */
        requireLoading(what: string): void;
        isLoading(): boolean;
        /** Warns of a field of options that is not a known one. */
        checkOptions(what: string, options: object, known: string[]): void;
        /** Tells the sandbox that the game has a use for a key, and warns of a code that no key has. */
        bindKey(code: string): void;
        /** Whether any key is down, or has just been pressed or released. */
        hasKeys(): boolean;
        show(value: unknown): string;

        world(): World;
        getResource<T>(resource: ResourceDef<T>): T;
        setResource<T>(resource: ResourceDef<T>, value: T): void;
        isBuiltIn(resource: ResourceDef<unknown>): boolean;
    };
}
