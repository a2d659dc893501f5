// A learner gets scenery.ts beside each exercise that imports it. Here it lies one folder up.
declare module '*/scenery' {
    export * from 'shared-scenery';
}
