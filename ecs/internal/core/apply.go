package core

import (
	"errors"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// Apply carries out the queue, in order. No loop may be open.
func (c *Commands) Apply() {
	if c.world.store.Waiting() > 0 {
		c.world.store.Settle()
	}
	c.applying = true
	for i := range c.queue {
		if c.queue[i].op == opDone {
			continue
		}
		if err := c.carryOut(i); err != nil {
			c.world.app.commandFailed(err)
		}
	}
	c.applying = false
	for _, column := range c.used {
		column.Truncate(0)
	}
	c.peak = max(c.peak, len(c.queue))
	c.queue, c.used = c.queue[:0], c.used[:0]
	c.round++
}

func (c *Commands) carryOut(i int) error {
	w, cmd := c.world, &c.queue[i]
	e := cmd.entity
	if cmd.birth != 0 {
		e = c.queue[cmd.birth-1].entity
	}
	switch cmd.op {
	case opSpawn:
		// The inserts that follow a spawn are done with it, so the row is written once.
		own, n := c.queue[i:], 1
		for n < len(own) && own[n].birth == cmd.birth {
			n++
		}
		c.create(own[:n], c.tableFor(own[:n]))
	case opInsert:
		payload := c.payloads[cmd.typ]
		cell, _, err := w.put(e, payload.Type)
		if err != nil {
			return err
		}
		payload.MoveTo(cell, int(cmd.row))
	case opRemove:
		return w.remove(e, w.types.All[cmd.typ])
	case opSetParent:
		return w.SetParent(e, cmd.parent)
	case opRemoveParent:
		return w.RemoveParent(e)
	case opDespawn:
		return w.Despawn(e)
	case opInsertResource:
		payload := c.payloads[cmd.typ]
		payload.MoveTo(w.NeedResource(payload.Type).At(0), int(cmd.row))
	}
	return nil
}

// shapes reports whether cmd says which components a new entity starts with.
func (cmd *command) shapes(birth int32) bool {
	return cmd.birth == birth && (cmd.op == opInsert || cmd.op == opRemove)
}

// tableFor returns the table for the entity that commands[0] spawns.
func (c *Commands) tableFor(commands []command) *storage.Table {
	store := &c.world.store
	table := store.Tables[0]
	for i := 1; i < len(commands); i++ {
		if cmd := &commands[i]; cmd.shapes(commands[0].birth) {
			if t := c.world.types.All[cmd.typ]; table.Has(t) != (cmd.op == opInsert) {
				table = store.Toggle(table, t)
			}
		}
	}
	return table
}

// create spawns the entity of commands[0] in table, and marks what that has done.
func (c *Commands) create(commands []command, table *storage.Table) {
	spawn := &commands[0]
	e, row := c.world.store.Spawn(table, c.world.addTick())
	for i := 1; i < len(commands); i++ {
		cmd := &commands[i]
		if !cmd.shapes(spawn.birth) {
			continue
		}
		if cmd.op == opInsert {
			payload := c.payloads[cmd.typ]
			if column := payload.Type.ColumnIn(table.Index); column != nil {
				if payload.MoveTo(column.At(row), int(cmd.row)); column.Type.Companion != nil {
					resetCompanion(table, row, column.Type)
				}
			}
		}
		cmd.op = opDone
	}
	spawn.op, spawn.entity = opDone, e
	c.unborn--
	c.world.app.noteChange(Spawned, e, nil)
}

// trim gives back the memory of a burst that has not come again.
func (c *Commands) trim() {
	if cap(c.queue) > 4096 && c.peak < cap(c.queue)/4 {
		c.queue, c.payloads = nil, nil
	}
	c.peak = 0
}

// commandFailed skips a command on a dead entity with a warning. Anything else
// is an error of the system.
func (a *App) commandFailed(err error) {
	if dead, ok := errors.AsType[*DeadError](err); !ok {
		a.fail(err, Source{})
	} else if a.mayDetail(Warned) {
		a.Tell(Note{Kind: Warned, Code: DeadEntity, Entity: dead.Entity, Text: "skipped a command: " + err.Error()})
	}
}
