package syntax

import (
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/keycode"
)

// Each function here reads what follows the name of a command that edits.

func parseSet(in *line) command.Command {
	path := in.untilAny("=")
	if path.text != "" && !in.skip('=') {
		in.lacks(`"="`)
	}
	return command.Set{Path: in.expression(path, "the path"), Value: in.expression(in.rest(), "a value")}
}

// part reads `Health`, `Health {value: 3}` or `Health = Player.Health`.
func (l *line) part(what string) command.Part {
	part := command.Part{Name: l.name(l.untilAny(" ,{="), what)}
	if l.skip('=') || l.nextIs('{') {
		part.Data = l.expression(l.word(), "a value")
	}
	return part
}

func parseSpawn(in *line) command.Command {
	var spawn command.Spawn
	switch {
	case in.nextIs('{'):
		spawn.Object = in.expression(in.rest(), "a value")
	case in.nextIs('"') || in.nextIs('\''):
		spawn.Name = in.quoted(in.word())
	}
	for in.skip(','); !in.ended(); in.skip(',') {
		spawn.Components = append(spawn.Components, in.part("a component"))
	}
	return spawn
}

// quoted returns a part that begins with a quote, and must end with one.
func (l *line) quoted(part span) string {
	if _, closed := expression.Unquote(part.text); !closed {
		l.fail(part, "this name needs a closing quote, and a space after that")
	}
	return part.text
}

func parseInsert(in *line) command.Command {
	entity := in.word()
	afterFirst := in.at
	// If a third name follows, the first two are one entity: Lily Pad, or Enemy 9v1.
	second := in.untilAny(" ,{=")
	if in.ended() || in.nextIs('{') || in.nextIs('=') || in.nextIs(',') || strings.ContainsAny(entity.text, `"'(`) {
		in.at = afterFirst
	} else {
		entity.text = in.text[entity.from : second.from+len(second.text)]
	}
	return command.Insert{Entity: in.entity(entity), Component: in.part("a component")}
}

func parseRemove(in *line) command.Command {
	return command.Remove{Entity: in.entity(in.word()), Component: in.name(in.rest(), "a component")}
}

func parseDespawn(in *line) command.Command { return command.Despawn{Entity: in.entity(in.rest())} }

func parseDisable(in *line) command.Command {
	return command.Enable{System: in.name(in.rest(), "a system"), Off: true}
}

func parseEnable(in *line) command.Command {
	return command.Enable{System: in.name(in.rest(), "a system")}
}

func parseMove(in *line) command.Command {
	system := in.upTo("before", "after")
	if in.ended() {
		// Without a keyword, the second word is most likely a misspelt keyword.
		in.at = system.from
		system = in.word()
	}
	return command.Move{
		System: in.name(system, "a system"),
		Before: in.expect("before", "after") == "before",
		Other:  in.name(in.rest(), "a system"),
	}
}

func parseMaxFixedSteps(in *line) command.Command {
	return command.MaxFixedSteps{Steps: in.expression(in.rest(), "a value")}
}

func parsePress(in *line) command.Command { return command.Press{Key: in.key()} }

func parseRelease(in *line) command.Command { return command.Press{Key: in.key(), Release: true} }

// key reads a key's code in any letter case.
func (l *line) key() ecs.Key {
	word := l.word()
	code, known := expression.Match(l.name(word, "the key"), keycode.All())
	if !known {
		hint := english.Suggest(code, keycode.All())
		if meant := keycode.Meant(code); meant != "" {
			hint = fmt.Sprintf(" Did you mean %q?", meant)
		}
		l.fail(word, "there is no key %q. Keys go by their codes, such as KeyD, Space and MouseLeft.%s", code, hint)
	}
	return ecs.Key(code)
}

func parsePoint(in *line) command.Command {
	x := in.expression(in.word(), "x")
	in.skip(',')
	return command.Point{X: x, Y: in.expression(in.word(), "y")}
}

func parseSend(in *line) command.Command { return command.Send{Event: in.part("the event")} }

func parseRelate(in *line) command.Command {
	return command.Relate{Source: in.entity(in.word()), Relation: in.name(in.word(), "a relation"), Target: in.entity(in.rest())}
}

func parseUnrelate(in *line) command.Command {
	unrelate := command.Relate{Source: in.entity(in.word()), Relation: in.name(in.word(), "a relation"), Off: true}
	if !in.ended() {
		unrelate.Target = in.entity(in.rest())
	}
	return unrelate
}

func parseState(in *line) command.Command {
	return command.SetState{State: in.name(in.word(), "the state"), Value: in.name(in.rest(), "its value")}
}

func parseTrigger(in *line) command.Command {
	trigger := command.Trigger{Event: in.part("the event")}
	if !in.ended() {
		trigger.Entity = in.eventTarget()
	}
	return trigger
}

// eventTarget reads the entity that ends a trigger.
func (l *line) eventTarget() string {
	entity := l.untilAny("{")
	if !l.ended() {
		l.fail(l.rest(), "the event's data belongs right after its name. %s", l.usage())
	}
	return l.entity(entity)
}

func parseBubble(in *line) command.Command {
	return command.Trigger{Event: in.part("the event"), Entity: in.eventTarget(), Bubble: true}
}
