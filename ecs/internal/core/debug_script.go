package core

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Variable is a top-level variable of a script's module. The script owns it, and the world
// has a cell that refers to it, so that snapshots, paths and edits treat it as a resource.
type Variable struct {
	Type     *storage.Type
	Source   trace.Source
	Constant bool
	Statics  bool
	// Users holds the systems whose code names it.
	Users map[*System]declare.Use
}

// AddVariable gives a variable its cell. It is an error if the name is taken.
func (w *World) AddVariable(name string, variable Variable, data value.Live) error {
	t, err := w.types.Define(storage.Variable, name, value.Value{})
	if err != nil {
		return err
	}
	variable.Type = t
	w.builtin.variables = append(w.builtin.variables, variable)
	*(*value.Dynamic)(w.addColumn(t).Push()) = value.Dynamic{Live: data}
	return nil
}

// Variables returns the variables in the order added.
func (w *World) Variables() []Variable { return w.builtin.variables }

// VariableColumns returns the column of each variable.
func (w *World) VariableColumns() []*storage.Column { return w.columnsOf(storage.Variable) }

// GuestFacts holds what the host of a script knows about it, for the debugger.
type GuestFacts struct {
	// Unadded lists the systems that were defined and never added.
	Unadded []*System
	// Stoppables lists the statements that a debugger can stop before. It is nil unless the sim is a script.
	Stoppables func() []trace.Stoppable
	// Quote, if there is one, gives warnings and errors their [trace.Note.Quote].
	Quote func(trace.Source) string
}

// GuestFacts returns the facts, for the host to fill in before the first frame.
func (w *World) GuestFacts() *GuestFacts { return &w.builtin.guests }
