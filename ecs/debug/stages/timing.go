package stages

import (
	"math"
	"time"
)

// A Timing says when each system of a frame would run if there were a core for every one. The
// schedules still follow each other, and a system begins as soon as all that it waits for have ended.
type Timing struct {
	Spans map[*System]Span
	// OneCore is the sum of all times. LongestChain is the length of the frame on any number of cores.
	OneCore, LongestChain time.Duration
}

// A Span is the time in which one system runs.
type Span struct {
	Start, End time.Duration
	// OnLongestChain is set if the frame would end later, were this system any slower.
	OnLongestChain bool
}

// Time lays out some schedules, given how long each system takes, by its label.
func Time(schedules []Schedule, took map[string]time.Duration) Timing {
	t := Timing{Spans: map[*System]Span{}}
	for _, schedule := range schedules {
		begin := t.LongestChain
		// waitedFor leads from each system to the one whose end it begins at.
		waitedFor := map[*System]*System{}
		var last *System
		for _, s := range schedule.Systems {
			start := begin
			for _, wait := range s.Waits {
				if end := t.Spans[wait.For].End; end >= start {
					start, waitedFor[s] = end, wait.For
				}
			}
			t.Spans[s] = Span{Start: start, End: start + took[s.Label]}
			t.OneCore += took[s.Label]
			if end := t.Spans[s].End; end > t.LongestChain {
				t.LongestChain, last = end, s
			}
		}
		for s := last; s != nil; s = waitedFor[s] {
			t.Spans[s] = Span{t.Spans[s].Start, t.Spans[s].End, true}
		}
	}
	return t
}

// Gain returns how many times faster any number of cores could make the frame at most, to one decimal.
func (t Timing) Gain() float64 {
	if t.LongestChain == 0 {
		return 1
	}
	return math.Round(10*float64(t.OneCore)/float64(t.LongestChain)) / 10
}

// OfFrame leaves out the schedules that do not run in every frame.
func OfFrame(schedules []Schedule) (regular []Schedule) {
	for _, schedule := range schedules {
		if schedule.InEveryFrame {
			regular = append(regular, schedule)
		}
	}
	return regular
}
