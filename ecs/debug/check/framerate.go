package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A rateCheck runs the same sim time at three frame rates.
//
// Values that change more at the higher rates are only suspects, because in a
// chaotic sim anything can happen by chance. A freeze then tries each of them: see
// suspects.go. Values that merely come out differently are drift: see drift.go.
type rateCheck struct {
	*checker
	beats beatJournal
	runs  [3]*run
	watch *watch
	// culprits holds the systems that change a value without regard to delta.
	culprits map[string]bool
}

func (c *checker) checkFrameRate() error {
	r := &rateCheck{checker: c, beats: beatJournalOf(c.Journal, c.survey.run.world.Clock().MaxDelta), culprits: map[string]bool{}}
	if err := c.onCore(r.compareRates); err != nil {
		return err
	}
	if err := r.trySuspects(); err != nil {
		return err
	}
	return c.onCore(r.findDrift)
}

func (c *rateCheck) start(rate int) (*run, error) { return c.experiment(c.beats.at(rates[rate])) }

func (c *rateCheck) compareRates() (err error) {
	for rate := range rates {
		if c.runs[rate], err = c.start(rate); err != nil {
			return err
		}
	}
	c.watch = newWatch(c.runs)
	beats, progress := len(c.beats.input), c.progress.stage(ratesShare)
	for beat := 0; beat <= beats; beat++ {
		for rate, r := range c.runs {
			if err := r.finish(framesIn(beat, rates[rate]), nil); err != nil {
				return err
			}
		}
		c.watch.look(beat)
		progress.count(beat, beats)
	}
	return nil
}

// rateFinding begins a finding on a value that a system writes.
func (c *rateCheck) rateFinding(severity Severity, system string, r *reading) Finding {
	f := about(FrameRate, severity, c.system(system), turnEnd{c.beats.frameAfter(r.beat), inspect.Turn{System: system}})
	f.View.Rate = rates[slow]
	f.Evidence = []string{fmt.Sprintf("after %s, %s is", seconds(r.beat), r.subject)}
	one, other := contrast(value.OfNumber(r.to[slow]), value.OfNumber(r.to[fast]))
	middle, _ := contrast(value.OfNumber(r.to[usual]), value.OfNumber(r.to[fast]))
	for rate, value := range []string{one, middle, other} {
		f.Evidence = append(f.Evidence, fmt.Sprintf("  %s at %d frames a second", value, rates[rate]))
	}
	return f
}

func seconds(beats int) string { return fmt.Sprintf("%.3g s", float64(beats)/beatsPerSecond) }

// sortedReadings returns readings by beat, and the same every time.
func sortedReadings(byField map[string]*reading) []*reading {
	return slices.SortedFunc(maps.Values(byField), func(a, b *reading) int {
		return cmp.Or(cmp.Compare(a.beat, b.beat), cmp.Compare(a.serial, b.serial))
	})
}
