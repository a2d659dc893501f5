package core

import (
	"errors"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// A mark is a place in the command queue: the lengths that its lists had at some moment.
type mark struct{ queue, used, spawns, early int }

func (c *Commands) mark() mark { return mark{len(c.queue), len(c.used), len(c.spawns), len(c.early)} }

// Apply carries out the queue in order, and empties it. No query loop may be open.
func (c *Commands) Apply() {
	c.applyBetween(mark{}, c.mark())
	for _, column := range c.used {
		column.Truncate(0)
	}
	c.peak = max(c.peak, len(c.queue))
	c.queue, c.used, c.spawns, c.early = c.queue[:0], c.used[:0], c.spawns[:0], c.early[:0]
}

// applyBetween carries out what one system or observer has queued. A command may set
// off observers, whose own commands are all applied before this loop goes on.
func (c *Commands) applyBetween(from, to mark) {
	w, cascade := c.world, &c.world.app.cascade
	if w.store.Staged() > 0 {
		w.store.FlushStaged()
	}
	wasApplying := c.applying
	c.applying = true
	for i := from.early; i < to.early && !cascade.dropping(); i++ {
		c.announceEarly(i)
	}
	for i := from.queue; i < to.queue && !cascade.dropping(); i++ {
		if c.queue[i].done {
			continue
		}
		if err := c.applyForOrigin(i); err != nil {
			w.app.commandFailed(err, c.queue[from.queue:i+1])
		}
	}
	c.applying = wasApplying
}

// apply carries out the command at one index, through the same functions that a
// change through the World uses.
func (c *Commands) apply(i int) error {
	w, cmd := c.world, &c.queue[i]
	e, t := c.entityOf(cmd), w.types.All[cmd.typeID]
	switch cmd.op {
	case opSpawn:
		// The entity starts with the inserts that follow directly. Later ones apply in their turn.
		end := i + 1
		for end < len(c.queue) && c.queue[end].spawn == cmd.spawn {
			end++
		}
		c.spawn(i, end, inTurn)
	case opInsert:
		return w.insert(e, t, c.payloadOf(cmd), Inserting)
	case opRemove:
		return w.remove(e, t)
	case opSetParent:
		return w.SetParent(e, cmd.other)
	case opRemoveParent:
		return w.RemoveParent(e)
	case opDespawn:
		return w.Despawn(e)
	case opInsertResource:
		w.app.noteEffect(Effect{Written: t})
		t.Move(w.NeedResource(t).At(0), c.payloadOf(cmd))
	case opRelate:
		return w.Relate(e, t, cmd.other)
	case opUnrelate:
		return w.Unrelate(e, t, cmd.other)
	case opSetState:
		return w.RequestState(w.StateOf(t), (*StateValue)(c.payloadOf(cmd)).Next)
	case opTrigger, opBubble:
		return w.Trigger(e, c.payloads[t.ID], int(cmd.payload), cmd.op == opBubble)
	}
	return nil
}

// Gather calls queue, and returns a function that applies the commands of that call at once.
// That function does nothing if rows may not move, or if an observer has queued the commands.
func (c *Commands) Gather(queue func()) (applyEarly func()) {
	w, from := c.world, len(c.queue)
	queue()
	to, tick, byObserver := len(c.queue), w.progress.Tick, w.app.cascade.actor != 0
	return func() {
		if byObserver || tick != w.progress.Tick || !w.rowsMayMoveUnasked() {
			return
		}
		for i := from; i < min(to, len(c.queue)); i++ {
			if !c.queue[i].done {
				c.applyAhead(from, i)
			}
		}
	}
}

// applyAhead applies queue[i] before its turn. It is one of a stretch of commands that begins at first.
func (c *Commands) applyAhead(first, i int) {
	if err := c.apply(i); err != nil {
		c.world.app.commandFailed(err, c.queue[first:i+1])
	}
	c.queue[i].done = true
}

// truncate takes the commands after a mark off the queue, applied or not.
func (c *Commands) truncate(to mark) {
	for i := len(c.queue) - 1; i >= to.queue; i-- {
		switch cmd := &c.queue[i]; cmd.op {
		case opSpawn:
			if !cmd.done {
				c.pendingSpawns--
			}
		case opInsert, opInsertResource, opSetState, opTrigger, opBubble:
			c.payloads[cmd.typeID].Truncate(int(cmd.payload))
		}
	}
	for _, spawn := range c.early[to.early:] {
		if spawn.entity != 0 {
			c.unannounced--
		}
	}
	c.origins.forgetAfter(to.queue)
	c.queue, c.used, c.spawns, c.early = c.queue[:to.queue], c.used[:to.used], c.spawns[:to.spawns], c.early[:to.early]
}

// trim gives back the queue's memory after a burst of commands. After Startup it does so
// at once. Later it waits until the queue has stayed short for 1024 frames.
func (c *Commands) trim(endedFrame int) {
	if endedFrame%1024 != 0 {
		return
	}
	if cap(c.queue) > 4096 && (endedFrame == 0 || c.peak < cap(c.queue)/4) {
		c.queue, c.payloads, c.spawns, c.early = nil, nil, nil, nil
	}
	c.peak = 0
}

// commandFailed reports a failed command: with a warning if its entity is dead, and otherwise as
// an error of the system or observer that gave it. given holds that run's commands, up to the failed one.
func (a *App) commandFailed(err error, given []command) {
	if dead, ok := errors.AsType[*deadError](err); !ok {
		a.fail(err)
	} else if a.mayDetail(trace.Warned) {
		if endsInRepeatedDespawn(given) {
			dead.advice = "This run queued its despawn twice: an entity stays valid, and in queries, until the system returns"
		}
		a.Tell(trace.Note{Kind: trace.Warned, Code: trace.DeadEntity, Entity: dead.entity, Text: "skipped a command: " + err.Error()})
	}
}

func endsInRepeatedDespawn(commands []command) bool {
	earlier, last := commands[:len(commands)-1], commands[len(commands)-1]
	return last.op == opDespawn && slices.ContainsFunc(earlier, func(c command) bool {
		return c.op == opDespawn && c.entity == last.entity && c.spawn == last.spawn
	})
}
