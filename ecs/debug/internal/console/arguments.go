package console

import (
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file turns parts of a line into things of the world.

func (c *Console) system(in *line, part span) (inspect.System, error) {
	if part.text == "" {
		return inspect.System{}, in.lacks("a system")
	}
	system, err := c.world().System(part.plain())
	return system, part.blame(err)
}

func (c *Console) component(in *line, part span) (string, error) {
	if part.text == "" {
		return "", in.lacks("a component")
	}
	name, err := expression.Component(c.world(), part.plain())
	return name, part.blame(err)
}

func compile(in *line, part span, what string) (*expression.Expression, error) {
	if part.text == "" {
		return nil, in.lacks(what)
	}
	compiled, err := expression.Compile(part.text)
	return compiled, part.blame(err)
}

func (c *Console) value(in *line, part span) (inspect.Value, error) {
	compiled, err := compile(in, part, "a value")
	if err != nil {
		return inspect.Value{}, err
	}
	v, err := compiled.Eval(c.world())
	return v, part.blame(err)
}

// anyEntity takes a name, an id or an expression. An id may be that of a dead entity.
func (c *Console) anyEntity(in *line, part span) (ecs.Entity, error) {
	if e := expression.FindEntity(c.world(), part.plain()); e != 0 && part.text != "" {
		return e, nil
	}
	// Words without the signs of an expression can only be meant as a name.
	if name, quoted := part.unquoted(); quoted || strings.Contains(name, " ") && !strings.ContainsAny(name, ".([") {
		return 0, part.wrong("no entity is named %q here.%s", name, inspect.Suggest(name, expression.EntityNames(c.world())))
	}
	compiled, err := compile(in, part, "an entity")
	if err != nil {
		return 0, err
	}
	e, err := compiled.Entity(c.world())
	if e != 0 {
		return e, nil
	}
	return 0, part.blame(err)
}

func (c *Console) entity(in *line, part span) (ecs.Entity, error) {
	e, err := c.anyEntity(in, part)
	if err == nil && !c.world().Valid(e) {
		return 0, part.wrong("entity %s is not alive here. `story %s` tells what became of it", e, e)
	}
	return e, err
}

// leadingEntity reads an entity that more follows. A label such as Enemy 9v1 counts as one.
func (c *Console) leadingEntity(in *line) (ecs.Entity, error) {
	part := in.word()
	after := in.at
	second := in.word()
	both := span{in.text[part.from:in.at], part.from}
	if second.text != "" && !in.ended() && expression.FindEntity(c.world(), both.text) != 0 {
		return c.entity(in, both)
	}
	in.at = after
	return c.entity(in, part)
}

// quotedIfNeeded writes a system's label so that it can be read back.
func quotedIfNeeded(label string) string {
	if _, keyword := expression.Match(label, breakKinds); keyword || strings.ContainsAny(label, " ,\"'") {
		return inspect.OfText(label).String()
	}
	return label
}
