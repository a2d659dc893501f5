package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/check"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stops"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A Status is a plain copy of how things stand, which stays good while a job has the timeline.
type Status struct {
	history.Overview
	Position trace.Position
	// Place says in a few words where in its frame the position is.
	Place string
	// Point is zero unless the user has stepped into a system.
	Point trace.Point
	// HasLines is set for a script.
	HasLines bool
	States   []inspect.State
	Clock    inspect.Clock
	Entities int
	// Down holds the keys that Input has down. Held is what the next new frame will find,
	// and is nil unless the user has given input that no frame has seen.
	Down, Held []ecs.Key
	// Stopped holds the frames in which stops have hit.
	Stopped []int
	Stops   []stops.Stop
	// Plotted holds the expressions of all plots.
	Plotted []string
	// NotesGone is set if history no longer has the notes of the position's frame.
	NotesGone bool

	Playing bool
	// PlayingFrames is set while whole frames are being played.
	PlayingFrames bool
	// MidFrame is set when the user is looking at systems, and not at frames.
	MidFrame bool
	// Pace names the pace, and Rate the simulated frame rate, if there is one.
	Pace, Rate string
	// Live is set when going forwards would start a new future.
	Live bool
	// Comparing is set while another future is being followed.
	Comparing bool
	// RecordingTo is the file of the recording that is being written, or "".
	RecordingTo string
	// Unrecorded means that there are edits which no recording holds, not even that of a kept run.
	Unrecorded bool
}

// Status returns how things stood when the latest job ended.
func (s *Session) Status() Status {
	f := s.status
	f.Playing, f.PlayingFrames = s.playing, s.playingFrames()
	if s.live || s.frameSource.holdsKeys() {
		f.Held = append([]ecs.Key{}, s.held.Keys()...)
	}
	f.MidFrame = (f.MidFrame || s.bySystem) && !f.PlayingFrames
	f.Pace, f.Rate = s.pacer.pace().name, rates[s.rate].name
	f.Live = s.live && f.InPast
	return f
}

func (s *Session) copyStatus() {
	t, w := s.timeline, s.timeline.World()
	s.status = Status{
		Overview: t.Overview(), Position: w.Position(), Clock: w.Clock(), Entities: w.Count(),
		Comparing: t.Comparing, RecordingTo: t.Recorder.Path(),
		MidFrame: !w.FrameEnded(), Stops: t.Stops.All(), Unrecorded: t.Unrecorded() && !s.staged && !s.run.Kept(),
	}
	s.status.Point, _ = w.Point()
	s.status.Plotted = slices.Concat(t.Plots.All()...)
	s.status.HasLines = w.HasLines()
	s.status.NotesGone = notesAreGone(t)
	s.status.States, s.status.Place = w.States(), describePlace(w)
	s.status.MidFrame = s.status.MidFrame || s.status.InSystem()
	for _, stop := range s.status.Stops {
		s.status.Stopped = append(s.status.Stopped, stop.Frames...)
	}
	down, _ := w.Read(inspect.Path{Name: "Input", Fields: []string{"down"}})
	for _, key := range down.All() {
		s.status.Down = append(s.status.Down, ecs.Key(key.Text()))
	}
}

// InSystem reports whether the position is at a row or a line of a system.
func (s Status) InSystem() bool { return s.Point.System != "" }

// DescribePoint says where within its system a point lies: "row 2 of 9" or "row 2 of 9, line 56".
func DescribePoint(point trace.Point) string {
	var parts []string
	if point.Row > 0 {
		parts = append(parts, fmt.Sprintf("row %d of %d", point.Row, point.Rows))
	}
	if point.Line != nil {
		parts = append(parts, fmt.Sprint("line ", point.Line.Source.Line))
	}
	return strings.Join(parts, ", ")
}

func describePlace(w *inspect.World) string {
	turn, _ := w.LastTurn()
	system, err := w.System(turn.System)
	if point, ok := w.Point(); ok {
		return fmt.Sprintf("in %s, %s", system.Title(), DescribePoint(point))
	}
	if err != nil || w.FrameEnded() {
		return ""
	}
	return "after " + system.Title()
}

// A View is a read-only view of the position. It is good until the next job starts.
type View struct {
	Status
	Found
	World *inspect.World
	// Next is the turn that a step would take.
	Next inspect.Turn
	// Notes and Problems are those up to the position.
	Notes    []trace.Note
	Problems []history.Problem
	Pairs    []check.Pair
	// Series end at the frame LastPlotted.
	Series      []Series
	LastPlotted int
	// FixedSteps returns the number of fixed steps in a frame.
	FixedSteps func(frame int) int
}

// View may be called only while the session is [Session.Idle].
func (s *Session) View() View {
	t, w := s.timeline, s.timeline.World()
	frame, known := t.Frame(w.Position().Frame + 1)
	if !known {
		frame.Duration = taskInput{rate: s.rate, lag: s.lag}.duration(s.run, w.Position().Frame+1)
	}
	next, _ := w.NextTurn(frame.Duration)
	return View{
		Status: s.Status(), Found: s.found, World: w, Next: next,
		Notes: s.notes(), Problems: t.Problems(), Pairs: t.Checks.Pairs(), FixedSteps: t.FixedSteps,
		Series: s.series(), LastPlotted: t.Plots.LastFrame(),
	}
}

// notes returns those up to the position.
func (s *Session) notes() []trace.Note {
	notes, past := s.timeline.Notes()
	notes, here := notes[:past], s.status.Position
	if s.found.Recalled {
		notes = s.found.RecalledNotes
	}
	switch {
	case s.status.Point.Line != nil && !s.found.Recalled:
		return notes // They end at the line.
	case s.status.InSystem():
		// The system has not returned, so none of its commands has applied.
		before, _ := slices.BinarySearchFunc(notes, here, func(n trace.Note, at trace.Position) int { return n.At.Compare(at) })
		return notes[:before]
	case s.found.Turn != nil && (len(notes) == 0 || notes[0].At == here):
		// History keeps only its latest notes, but the last turn has just been run again.
		return s.found.Turn.Notes
	}
	return notes
}

// Complete returns the console lines that one could go on to. It too needs the session idle.
func (s *Session) Complete(line string) []string { return s.timeline.Complete(line) }
