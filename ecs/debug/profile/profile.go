// Package profile serves the sandbox, and can change in any release.
// It measures how long each system takes, and sets the figures of the models beside that.
package profile

import (
	"math"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A Profiler times the systems of a timeline that only goes forwards.
type Profiler struct {
	// records go by label, which outlasts a change of code.
	records map[string]*record
	// next is the record of the system whose turn comes next, or nil if that depends on the next frame.
	next *record
}

type record struct {
	took []time.Duration
	// rows adds up those of all runs, and nextRows is what the system will find in its next turn.
	rows, nextRows int
}

// Start listens to a timeline that has not run yet.
func Start(h *history.History) *Profiler {
	p := &Profiler{records: map[string]*record{}}
	p.countNextRows((*core.World)(h.World()))
	h.Signals.Made.Listen(p.addTurn)
	return p
}

func (p *Profiler) addTurn(step replay.Step) {
	w := (*core.World)(step.World)
	if turn := w.Position().Turn; step.Edit == nil && turn > 0 {
		if s := w.Turn(turn - 1).System; w.State(s).Outcome != trace.Skipped {
			r := p.next
			if r == nil {
				r = p.recordOf(s.Label)
			}
			r.took, r.rows = append(r.took, s.Stopwatch.Latest), r.rows+r.nextRows
		}
	}
	p.countNextRows(w)
}

// countNextRows counts before a turn, since the system's own commands change what its queries match.
func (p *Profiler) countNextRows(w *core.World) {
	if !w.FrameEnded() {
		p.next = p.countRows(w.NextTurn(0).System)
		return
	}
	// The next frame's duration is not known yet, and decides whether it begins with a fixed step.
	p.next = nil
	for _, duration := range []time.Duration{0, time.Hour} {
		if s := w.NextTurn(duration).System; s != nil {
			p.countRows(s)
		}
	}
}

func (p *Profiler) countRows(s *core.System) *record {
	r := p.recordOf(s.Label)
	r.nextRows = 0
	for _, query := range s.Queries {
		r.nextRows += query.Count(math.MaxInt)
	}
	return r
}

func (p *Profiler) recordOf(label string) *record {
	if p.records[label] == nil {
		p.records[label] = &record{}
	}
	return p.records[label]
}
