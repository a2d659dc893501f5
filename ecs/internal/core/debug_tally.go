package core

import (
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// This file counts and times the work of systems, for profiles. No system can read these
// figures, so they are in no hash.

// A tally is the same in every run with the same input, and goes back and forth with snapshots.
type tally struct {
	systems []SystemTally // by System.Index
	traffic Traffic
}

// A SystemTally counts what a system has done since the start.
type SystemTally struct {
	// Runs leaves out the turns that it has skipped. Moves counts the entities that it has sent to another table.
	Runs, Moves int
}

// Traffic sums up the moves between tables in one frame. Sizes are those of [storage.Type.DataSize].
type Traffic struct {
	Moves int
	// Components counts those that were inserted or removed, and ComponentBytes is their size.
	Components, ComponentBytes int
	// OldRowBytes and NewRowBytes add up the sizes of the rows before and after each move.
	OldRowBytes, NewRowBytes int
	// ResizedRowBytes is the part of NewRowBytes from the moves that have changed a row's size.
	ResizedRowBytes int
}

// Tally returns what a system has done up to the world's position.
func (w *World) Tally(s *System) SystemTally { return w.tally.systems[s.Index] }

// Traffic returns the traffic of this frame so far.
func (w *World) Traffic() Traffic { return w.tally.traffic }

func (t tally) clone() tally { return tally{slices.Clone(t.systems), t.traffic} }

// noteMove notes that an entity has gone from one table to another.
func (a *App) noteMove(from, to *storage.Layout) {
	if !a.notes.activity {
		return
	}
	a.noteEffect(Effect{From: from, To: to})
	tally := &a.world.tally
	if a.system != nil {
		tally.systems[a.system.Index].Moves++
	}
	traffic := &tally.traffic
	traffic.Moves++
	traffic.Components += distance(len(from.Types), len(to.Types))
	traffic.ComponentBytes += distance(from.RowBytes, to.RowBytes)
	traffic.OldRowBytes += from.RowBytes
	traffic.NewRowBytes += to.RowBytes
	if from.RowBytes != to.RowBytes {
		traffic.ResizedRowBytes += to.RowBytes
	}
}

func distance(a, b int) int { return max(a-b, b-a) }

// A Stopwatch holds the wall-clock times of a system's latest runs. They differ from run to run.
type Stopwatch struct {
	// Latest is the time of its latest run, with its commands and the observers that they set off.
	Latest time.Duration
	// Duty is the share of its recent turns in which it ran.
	Duty float64

	recent      [31]time.Duration
	runs, turns int
}

// dutyTurns is about the number of turns that Duty remembers.
const dutyTurns = 120

// SetUntimed stops or starts the stopwatches. The debugger stops them while it searches the past.
func (a *App) SetUntimed(untimed bool) { a.isUntimed = untimed }

func (a *App) noteTime(s *System, hasRun bool, took time.Duration) {
	switch {
	case a.isUntimed:
	case hasRun:
		s.Stopwatch.addRun(took)
	default:
		s.Stopwatch.addTurn(0)
	}
}

func (s *Stopwatch) addRun(took time.Duration) {
	s.Latest, s.recent[s.runs%len(s.recent)] = took, took
	s.runs++
	s.addTurn(1)
}

func (s *Stopwatch) addTurn(runs float64) {
	s.turns++
	s.Duty += (runs - s.Duty) / float64(min(s.turns, dutyTurns))
}

// Typical returns the median time of the latest runs. One slow run does not change it.
func (s *Stopwatch) Typical() time.Duration {
	sorted, count := s.recent, max(1, min(s.runs, len(s.recent)))
	slices.Sort(sorted[:count])
	return sorted[(count-1)/2]
}
