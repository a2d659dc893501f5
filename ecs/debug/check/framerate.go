package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A rateCheck runs the same sim time at three frame rates.
//
// A value that changes more at the higher rates is only a suspect, because that can happen
// by chance. A freeze then tests each suspect: see suspects.go. A value that only comes out
// differently is drift: see drift.go.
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
	at, s := turnEnd{frame: c.beats.frameAfter(r.beat)}, c.system(system)
	// Any other system may have no turn in that frame.
	if s.IsInEveryFrame() && !s.Schedule.Fixed() {
		at.System = system
	}
	f := about(FrameRate, severity, s, at)
	f.Commands = append(f.Commands, command.Compare{Rate: rates[slow]})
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

// The frame rates that are compared. A beat is a thirtieth of a second: one frame at the slow
// rate, two at the usual rate and four at the fast one. So all three runs end a frame on each beat.
const (
	slow = iota
	usual
	fast

	beatsPerSecond = 30
)

var rates = [3]int{slow: 30, usual: 60, fast: 120}

// A beatJournal is a journal that counts in beats, so that it can be played at any of the rates.
type beatJournal struct {
	input [][]ecs.InputEvent // by beat
	edits []replay.Edit      // with the number of beats before each as its frame
	// ends holds the sim time at the end of each frame of the journal, from frame 0.
	ends []time.Duration
}

// beatJournalOf moves each input to a beat. Between beats it would come sooner at one
// rate than at another, and that is no fault of the sim.
func beatJournalOf(journal replay.Journal, maxDelta time.Duration) beatJournal {
	s := beatJournal{ends: make([]time.Duration, len(journal.Frames)+1)}
	for i, frame := range journal.Frames {
		s.ends[i+1] = s.ends[i] + min(frame.Duration, maxDelta)
	}
	s.input = make([][]ecs.InputEvent, beatAt(s.ends[len(journal.Frames)]))
	free := map[ecs.Key]int{} // A key that is down at all is down for a whole beat.
	for i, frame := range journal.Frames {
		for _, event := range frame.Input {
			beat := beatAt(s.ends[i])
			if event.Key != "" {
				beat = max(beat, free[event.Key])
				free[event.Key] = beat
				if event.Kind == ecs.Press {
					free[event.Key]++
				}
			}
			if beat < len(s.input) {
				s.input[beat] = append(s.input[beat], event)
			}
		}
	}
	for _, edit := range journal.Edits {
		edit.At = trace.Position{Frame: beatAt(s.ends[min(edit.At.Frame, len(journal.Frames))]), Turn: replay.EndOfFrame}
		s.edits = append(s.edits, edit)
	}
	return s
}

// beatAt counts the beats that are over, allowing for durations that were rounded down.
func beatAt(elapsed time.Duration) int { return int(elapsed.Seconds()*beatsPerSecond + 0.25) }

// framesIn returns the number of frames that some beats have at a rate.
func framesIn(beats, rate int) int { return beats * rate / beatsPerSecond }

// at returns the journal at a frame rate.
func (s beatJournal) at(rate int) replay.Journal {
	journal := replay.Journal{Frames: make([]inspect.Frame, framesIn(len(s.input), rate))}
	for i := range journal.Frames {
		journal.Frames[i].Duration = time.Second / time.Duration(rate)
	}
	for beat, events := range s.input {
		journal.Frames[framesIn(beat, rate)].Input = events
	}
	for _, edit := range s.edits {
		edit.At.Frame = framesIn(edit.At.Frame, rate)
		journal.Edits = append(journal.Edits, edit)
	}
	return journal
}

// frameAfter returns the frame of the original journal that ends some beats.
func (s beatJournal) frameAfter(beats int) int {
	frame := 0
	for frame+1 < len(s.ends) && beatAt(s.ends[frame]) < beats {
		frame++
	}
	return frame
}
