// Timers with callbacks are one resource and one system. So the Inspector lists them,
// and they go back in time with the rest of the world.

import { Commands, GetWorld, Res, Schedule, Time, defineResource, defineSystem, host } from 'esengine';
import type { TimerHandle, TimerManager } from 'esengine';
import { visitAll } from './each';

type Callback = (timer: TimerHandle) => void;

const maxTimers = 10_000;

class Timer implements TimerHandle {
    elapsed = 0;
    repeatCount = 0;
    paused = false;
    isActive = true;

    /** maxRepeat is 0 for a timer that never ends. */
    constructor(readonly id: number, readonly seconds: number, readonly maxRepeat: number, readonly callback: Callback) {}

    cancel() { this.reset().isActive = false; }
    pause() { this.paused = true; return this; }
    resume() { this.paused = false; return this; }
    reset() { this.elapsed = this.repeatCount = 0; return this; }

    advance(seconds: number) {
        if (!this.isActive || this.paused) return;
        this.elapsed += seconds;
        if (this.elapsed < this.seconds) return;
        try {
            this.callback(this);
        } finally {
            if (this.isActive) { // The callback may have cancelled it.
                this.repeatCount++;
                if (!this.isSpent()) this.elapsed -= this.seconds;
            }
        }
    }

    isSpent() { return this.maxRepeat > 0 && this.repeatCount >= this.maxRepeat; }
}

class Timers implements TimerManager {
    scale = 1;
    lastId = 0;
    timers: Timer[] = [];

    get timeScale() { return this.scale; }
    set timeScale(scale: number) { this.scale = Math.max(0, scale); }
    get activeCount() { return this.timers.filter((timer) => timer.isActive).length; }

    delay(seconds: number, callback: Callback) { return this.add('delay', seconds, callback, 1); }
    interval(seconds: number, callback: Callback, maxRepeat = 0) { return this.add('interval', seconds, callback, maxRepeat); }
    cancelAll() { for (const timer of this.timers) timer.cancel(); }

    add(method: string, seconds: number, callback: Callback, maxRepeat: number) {
        if (typeof seconds !== 'number' || Number.isNaN(seconds) || typeof callback !== 'function') {
            throw new Error(`${method} needs a number of seconds and then a function, as in ${method}(1.5, () => {}), not ${host.show(seconds)} and ${host.show(callback)}`);
        }
        if (this.timers.length >= maxTimers) this.dropEnded();
        if (this.timers.length >= maxTimers) {
            throw new Error(`${maxTimers} timers are waiting, which is the limit. Does a system start one in every frame?`);
        }
        const timer = new Timer(++this.lastId, seconds, maxRepeat, callback);
        this.timers.push(timer);
        return timer;
    }

    advance(delta: number) {
        const seconds = delta * this.scale;
        try {
            // A timer that a callback makes is not in the copy, so it starts in the next frame.
            visitAll([...this.timers], (timer) => timer.advance(seconds));
        } finally {
            for (const timer of this.timers) if (timer.isSpent()) timer.cancel();
            this.dropEnded();
        }
    }

    dropEnded() { this.timers = this.timers.filter((timer) => timer.isActive); }
}

const TimerRes = host.lazy(() => {
    const resource = host.alwaysWritable(defineResource(new Timers(), 'TimerRes'));
    // A callback may use the commands and the world that it has kept from another system.
    const parameters = [Res(resource), Res(Time), Commands(), GetWorld()] as const;
    host.addAhead(Schedule.PreUpdate, defineSystem(parameters, (timers, time) => timers.advance(time.delta), { name: 'tickTimers' }), 0);
    return resource;
});

host.provide({ TimerRes });
