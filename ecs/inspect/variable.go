package inspect

import (
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A Variable is a top-level variable of a script's module. [World.Read], [Diff], [Set] and
// [World.Hash] treat it as a resource.
type Variable struct {
	// Name has the file before it, as in "src/ship.ts:count", if two files use the same.
	Name   string
	Source trace.Source
	// Constant is set if the script cannot assign to it. An edit still can.
	Constant bool
	// Statics is set for a class, whose value is its static fields.
	Statics bool
}

// Path returns the path to the variable's value.
func (v Variable) Path() Path { return VariablePath(v.Name) }

// VariablePath returns the path to the value of the variable with that name.
func VariablePath(name string) Path { return Path{Name: storage.VariablePrefix + name} }

// Variable returns the name of the variable that a path starts at, if it starts at one.
func (p Path) Variable() (name string, ok bool) {
	name, ok = strings.CutPrefix(p.Name, storage.VariablePrefix)
	return name, ok && p.Entity == 0
}

// Variables lists a script's module variables, file by file, in the order of the source.
// A class is among them while it has static fields.
func (w *World) Variables() []Variable {
	var variables []Variable
	for _, v := range w.core().Variables() {
		if !v.Statics || w.core().Resource(v.Type).Value(0).Len() > 0 {
			variables = append(variables, Variable{v.Type.Name, v.Source, v.Constant, v.Statics})
		}
	}
	return variables
}

// VariablesUsedBy names the variables that a system's code mentions, itself or through
// the functions and classes that it uses.
func (w *World) VariablesUsedBy(system string) (names []string) {
	for _, v := range w.core().Variables() {
		for user := range v.Users {
			if user.Label == system {
				names = append(names, v.Type.Name)
			}
		}
	}
	return names
}

// variable finds a variable by its name, with or without its file. A name in other
// letter case will do if no variable has the exact one.
func (w *World) variable(name string) (*storage.Column, error) {
	if t := w.core().Types().Named(storage.Variable, name); t != nil {
		return w.core().Resource(t), nil
	}
	var names, twins []string
	for _, v := range w.core().Variables() {
		if v.Source.File+":"+v.Type.Name == name {
			return w.core().Resource(v.Type), nil
		}
		names = append(names, v.Type.Name)
		if strings.HasSuffix(v.Type.Name, ":"+name) {
			twins = append(twins, fmt.Sprintf("variable(%q)", v.Type.Name))
		}
	}
	if len(twins) > 0 {
		return nil, fmt.Errorf("several files have a variable %q. Write %s", name, strings.Join(twins, " or "))
	}
	return nil, unknown("there is no module variable", name, names)
}

// AddVariable shows a variable of the host's as part of the world. users are the systems
// whose code names it. It is an error if the name is taken.
func (h *Host) AddVariable(v Variable, data value.Live, users map[Guest]declare.Use) error {
	variable := core.Variable{Source: v.Source, Constant: v.Constant, Statics: v.Statics, Users: map[*core.System]declare.Use{}}
	for user, use := range users {
		variable.Users[user.system] = use
	}
	return h.core().World().AddVariable(v.Name, variable, data)
}
