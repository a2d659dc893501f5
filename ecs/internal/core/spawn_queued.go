package core

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// This file turns the commands for a new entity into a call of World.spawn.

// spawn applies the spawn command at queue[first], with the entity's inserts and removes up to end.
func (c *Commands) spawn(first, end int, when timing) Entity {
	w := c.world
	// If a script's spawn hooks can run at once, the entity starts with only its name, and gets the rest after them.
	rest := end
	var insertRest func()
	if len(w.app.observers[declare.OnSpawn]) > 0 && (when == inTurn || w.rowsMayMoveUnasked()) {
		rest = c.afterName(first, end)
		insertRest = func() { c.applyInitial(first, rest, end) }
		w.store.FlushStaged()
	}
	commands, d := c.queue[first:rest], draft{table: w.store.Tables[0]}
	for i := range commands {
		switch cmd := &commands[i]; {
		case !cmd.isInitial(&commands[0]):
		case cmd.op == opInsert:
			d.insert(w, w.types.All[cmd.typeID])
		default:
			d.remove(w, w.types.All[cmd.typeID])
		}
	}
	return w.spawn(&d, when, func(table *storage.Table, row int) { c.fillRow(table, row, commands) }, insertRest)
}

// isInitial reports whether cmd is an insert or a remove for the entity that spawn creates.
// Such commands decide which components the entity starts with.
func (cmd *command) isInitial(spawn *command) bool {
	return cmd.spawn == spawn.spawn && (cmd.op == opInsert || cmd.op == opRemove)
}

// afterName returns the index after a spawn command and, if one follows directly, the insert of its name.
func (c *Commands) afterName(first, end int) int {
	if next := first + 1; next < end && c.queue[next].isInitial(&c.queue[first]) && int(c.queue[next].typeID) == c.world.builtin.name.ID {
		return next + 1
	}
	return first + 1
}

// fillRow copies the values of the inserts into the row of the entity that commands[0] spawns,
// and marks those commands as done.
func (c *Commands) fillRow(table *storage.Table, row int, commands []command) {
	commands[0].done, c.spawns[commands[0].spawn-1].entity = true, table.Entities[row]
	c.pendingSpawns--
	for i := 1; i < len(commands); i++ {
		cmd := &commands[i]
		if !cmd.isInitial(&commands[0]) {
			continue
		}
		cmd.done = true
		// There is no column if a later command has removed the component again.
		if column := c.world.types.All[cmd.typeID].ColumnIn(table.Index); column != nil && cmd.op == opInsert {
			column.Type.Store(column.At(row), c.payloadOf(cmd))
			resetCompanion(table, row, column.Type)
		}
	}
}

// applyInitial applies one by one the inserts and removes in queue[from:end] for the entity that queue[first] has spawned.
func (c *Commands) applyInitial(first, from, end int) {
	for i := from; i < end; i++ {
		if c.queue[i].isInitial(&c.queue[first]) {
			c.applyAhead(first, i)
		}
	}
}

// ID returns the target's entity. A new one is created at once, with the components inserted so far.
func (c *Commands) ID(target Target) Entity {
	if target.spawn == 0 {
		return target.entity
	}
	if c.world.parallel {
		panic(errParallel)
	}
	spawn := *c.spawnOf(target)
	if spawn.entity == 0 {
		return c.spawn(int(spawn.first), int(spawn.end), early)
	}
	return spawn.entity
}
