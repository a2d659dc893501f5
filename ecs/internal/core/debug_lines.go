package core

import "github.com/ecs-sandbox/ecs-sandbox/ecs/trace"

// This file lets a debugger follow a script statement by statement. The script's runtime does most
// of that. The engine only remembers which statement has queued each command.

// WatchLines sets what to tell of the next turn's statements, or nothing. It changes nothing that a system can see.
func (a *App) WatchLines(watch *trace.LineWatch) {
	a.commands.origins = nil
	if watch != nil && watch.Acts != nil {
		a.commands.origins = &origins{tell: watch.Acts}
	}
	for _, runtime := range a.runtimes {
		runtime.WatchLines(watch)
	}
}

// origins knows who acts now, and who did when each command was queued.
type origins struct {
	tell   func(trace.Statement)
	acting trace.Statement
	queued []trace.Statement
}

// LetAct makes a statement answer for what happens from now on, and returns the one that did before.
func (c *Commands) LetAct(next trace.Statement) (previous trace.Statement) {
	o := c.origins
	if o == nil {
		return previous
	}
	c.noteOrigins()
	previous, o.acting = o.acting, next
	if next != previous {
		o.tell(next)
	}
	return previous
}

func (c *Commands) noteOrigins() {
	for o := c.origins; len(o.queued) < len(c.queue); {
		o.queued = append(o.queued, o.acting)
	}
}

// applyForOrigin applies a command in the name of the statement that has queued it.
func (c *Commands) applyForOrigin(i int) error {
	if c.origins == nil {
		return c.apply(i)
	}
	c.noteOrigins()
	defer c.LetAct(c.LetAct(c.origins.queued[i]))
	return c.apply(i)
}

// forgetAfter follows a queue that has been cut to some length.
func (o *origins) forgetAfter(commands int) {
	if o != nil {
		o.queued = o.queued[:min(len(o.queued), commands)]
	}
}
