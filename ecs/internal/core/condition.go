package core

import (
	"fmt"
	"math"
)

// A Condition decides, at each of a system's turns, whether it runs.
type Condition struct {
	// Name is how the debugger speaks of it, such as "hasFuel" or "every(0.5)".
	Name  string
	Holds func() (bool, error)
}

// maxPeriod is about the most seconds that a Span can hold.
const maxPeriod = 1_000_000_000

// Every makes a system run only when its schedule's time has just passed a multiple of
// the period. This needs no state, so all systems with the same period run together.
func (w *World) Every(system *System, seconds float64) error {
	switch {
	case seconds > maxPeriod:
		return fmt.Errorf("every takes at most %d seconds, not %v. Give a shorter period", maxPeriod, seconds)
	case math.IsNaN(seconds) || seconds <= 0:
		return fmt.Errorf("every needs a number of seconds above 0, not %v. To run every time, leave the condition out", seconds)
	}
	period := max(1, Span(math.Round(seconds*float64(second))))
	system.Conditions = append(system.Conditions, Condition{fmt.Sprintf("every(%.6g)", seconds), func() (bool, error) {
		delta, elapsed := w.ScheduleTime()
		return elapsed/period > (elapsed-delta)/period, nil
	}})
	return nil
}

// conditionsHold asks a system's conditions in order, until one is false or fails.
func (a *App) conditionsHold(s *System, state *SystemState) (all bool) {
	defer a.recoverFailure()
	for i, condition := range s.Conditions {
		holds, err := condition.Holds()
		if err != nil {
			a.fail(err)
			return false
		}
		if !holds {
			state.SkippedBy = i + 1
			return false
		}
	}
	return true
}
