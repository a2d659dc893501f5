package core

import "github.com/ecs-sandbox/ecs-sandbox/ecs/trace"

// GuestFacts is what the host of another language knows about its systems, for the debugger.
type GuestFacts struct {
	// Unadded lists the systems that were defined and never added.
	Unadded []*System
	// WriteSources gives the lines at which a system has written a field of a type. It may be nil.
	WriteSources func(label, name, field string) []trace.Source
}

// GuestFacts returns the facts, for the host to fill in before the first frame.
func (w *World) GuestFacts() *GuestFacts { return &w.builtin.guests }
