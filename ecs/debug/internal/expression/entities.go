package expression

import (
	"errors"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// This file holds the functions that ask the world about entities.

func (s scope) having(trait string) ([]ecs.Entity, error) {
	name, err := Trait(s.world, trait)
	if err != nil {
		return nil, err
	}
	return Select(s.world, []string{name}, nil), nil
}

func (e *Expression) count(args []value.Value) (value.Value, error) {
	found, err := e.scope.having(args[0].Text())
	return value.OfNumber(float64(len(found))), err
}

func (e *Expression) entities(args []value.Value) (value.Value, error) {
	found, err := e.scope.having(args[0].Text())
	return value.OfEntities(found), err
}

// entityOrZero takes what entity does. An entity that is not there is zero, and no error.
func (s scope) entityOrZero(v value.Value) (ecs.Entity, error) {
	switch found, wrong := s.entity(v); {
	case wrong == nil:
		return found.path.Entity, nil
	case wrong.Absent:
		return 0, nil
	default:
		return 0, errors.New(wrong.Text)
	}
}

func (e *Expression) has(args []value.Value) (value.Value, error) {
	w := e.scope.world
	name, err := Trait(w, args[1].Text())
	if err != nil {
		return value.Value{}, err
	}
	owner, err := e.scope.entityOrZero(args[0])
	table, row := engineOf(w).Store().Locate(owner)
	return value.OfBool(table != nil && traitTerm(w, declare.With, name).Matches(core.Row{World: engineOf(w), Table: table, Index: row})), err
}

// alive also takes null and 0, which is how a script says "no entity".
func (e *Expression) alive(args []value.Value) (value.Value, error) {
	if args[0].Kind() == value.Null || args[0].Equal(value.OfNumber(0)) {
		return value.OfBool(false), nil
	}
	found, err := e.scope.entityOrZero(args[0])
	return value.OfBool(found != 0), err
}

// linked returns the function that gives the other ends of an entity's links. ends is World.Targets or World.Sources.
func (e *Expression) linked(ends func(*inspect.World, string, ecs.Entity) []ecs.Entity) function {
	return func(args []value.Value) (value.Value, error) {
		w := e.scope.world
		relation, err := Lookup("relation", args[1].Text(), RelationNames(w))
		if err != nil {
			return value.Value{}, err
		}
		owner, err := e.scope.entityOrZero(args[0])
		return value.OfEntities(ends(w, relation, owner)), err
	}
}
