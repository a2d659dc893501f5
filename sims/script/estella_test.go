package script_test

import (
	"testing"
	"time"
)

// These tests pin down small points in which the sandbox follows Estella.

func TestATimerThatHasEndedReadsZero(t *testing.T) {
	s := run(t, `const all: any[] = [], show = (t: any) => [t.isActive, t.elapsed.toFixed(2), t.repeatCount].join(' ');
		once([Res(TimerRes)], (timers) => all.push(
			timers.delay(0.15, (t) => console.log('delay', show(t))),
			timers.interval(0.08, (t) => { console.log('interval', show(t)); if (t.repeatCount === 1) t.cancel(); }),
			timers.interval(0.08, () => {})));
		each([], () => console.log(all.map(show).join(', ')));`)
	s.frame(100 * time.Millisecond)
	s.frame(100 * time.Millisecond)
	s.wantLog("interval true 0.10 0", "true 0.10 0, true 0.02 1, true 0.02 1",
		"delay true 0.20 0", "interval true 0.12 1", "false 0.00 0, false 0.00 0, true 0.04 2")
}
