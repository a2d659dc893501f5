package core

import "github.com/ecs-sandbox/ecs-sandbox/ecs/trace"

// This file lets a debugger follow a script statement by statement. The script's runtime does most
// of that. The engine only remembers which statement has queued each command.

// WatchLines sets who is told of the next turn's statements. Nil tells nobody. A system cannot see the difference.
func (a *App) WatchLines(watch *trace.LineWatch) {
	a.commands.origins = nil
	if watch != nil && watch.Acts != nil {
		a.commands.origins = &origins{tell: watch.Acts}
	}
	for _, runtime := range a.runtimes {
		runtime.WatchLines(watch)
	}
}

// origins holds the statement that is running, and the statement that has queued each command.
type origins struct {
	tell   func(trace.Statement)
	acting trace.Statement
	queued []trace.Statement
}

// LetAct makes a statement responsible for what happens next, and returns the one that was responsible before.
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

// forgetAfter keeps only the origins of the first commands, when the rest have left the queue.
func (o *origins) forgetAfter(commands int) {
	if o != nil {
		o.queued = o.queued[:min(len(o.queued), commands)]
	}
}
