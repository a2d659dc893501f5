package inspect_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

func (f *farm) apply(edit inspect.Edit) ecs.Entity {
	f.t.Helper()
	e, err := f.Apply(edit)
	if err != nil {
		f.t.Fatal(err)
	}
	return e
}

// edit reads an edit from JSON in which HEN and EGG stand for those entities.
func (f *farm) edit(text string) (edit inspect.Edit) {
	f.t.Helper()
	text = strings.NewReplacer("HEN", fmt.Sprint(uint64(f.hen)), "EGG", fmt.Sprint(uint64(f.egg))).Replace(text)
	if err := json.Unmarshal([]byte(text), &edit); err != nil {
		f.t.Fatal(err)
	}
	return edit
}

func TestEditsOfEntities(t *testing.T) {
	f := newFarm(t)
	for _, c := range []struct{ edit, described, entity string }{
		{`{"op":"set","path":{"entity":HEN,"name":"Place","fields":["x"]},"value":7}`, "set Hen.Place.x = 7", `{level: 3} {value: "Hen"} {x: 7, y: 2}`},
		{`{"op":"set","path":{"entity":HEN,"name":"Hunger"},"value":{"level":0}}`, "set Hen.Hunger = {level: 0}", `{level: 0} {value: "Hen"} {x: 7, y: 2}`},
		{`{"op":"insert","path":{"entity":HEN,"name":"Hunger"}}`, "insert Hen Hunger", `{level: 3} {value: "Hen"} {x: 7, y: 2}`},
		{`{"op":"remove","path":{"entity":HEN,"name":"Place"}}`, "remove Hen Place", `{level: 3} {value: "Hen"}`},
		{`{"op":"spawn","value":{"Hunger":{"level":0},"Parent":{"entity":HEN}}}`, "spawn {Hunger: {level: 0}, Parent: {entity: 16777217}}", `{level: 0} {entity: 1v1}`},
		{`{"op":"insert","path":{"entity":HEN,"name":"Parent"},"value":{"entity":EGG}}`, "insert Hen Parent {entity: 16777218}", `{entities: [3v1]} {level: 3} {value: "Hen"} {entity: 2v1}`},
		{`{"op":"set","path":{"entity":HEN,"name":"Parent","fields":["entity"]}}`, "set Hen.Parent.entity = null", `{entities: [3v1]} {level: 3} {value: "Hen"}`},
		{`{"op":"despawn","path":{"entity":HEN}}`, "despawn Hen", ``},
	} {
		edit := f.edit(c.edit)
		written, _ := json.Marshal(edit)
		f.prints(f.World().Describe(f.edit(string(written))), c.described)
		e := f.apply(edit)
		var values []string
		for _, name := range f.World().Components(e) {
			value, _ := f.World().Get(e, name)
			values = append(values, value.String())
		}
		f.prints(strings.Join(values, " "), c.entity)
	}
	f.prints(f.World().Count(), "1")
}

func TestARefusedEditChangesNothing(t *testing.T) {
	f := newFarm(t)
	f.typed.World().SetParent(f.egg, f.hen)
	f.frame(oneStep)
	hash := f.World().Hash()
	for edit, want := range map[string]string{
		`{"op":"set","path":{"entity":HEN,"name":"Place"},"value":{"x":0,"y":"far"}}`:   `Place.y must be a number, not "far"`,
		`{"op":"set","path":{"entity":HEN,"name":"Hunger"},"value":{"level":300}}`:      "fits in int8",
		`{"op":"set","path":{"entity":HEN,"name":"Children"},"value":{"entities":[]}}`:  "cannot be set by hand",
		`{"op":"insert","path":{"entity":HEN,"name":"Parent"},"value":{"entity":EGG}}`:  "its own ancestor",
		`{"op":"insert","path":{"entity":EGG,"name":"Hungr"}}`:                          `Did you mean "Hunger"?`,
		`{"op":"insert","path":{"entity":EGG,"name":"Place"},"value":{"x":1,"wide":1}}`: "Place.wide does not exist",
		`{"op":"spawn","value":{"Place":{},"Parent":{"entity":5}}}`:                     "must be an entity that is alive",
		`{"op":"spawn","value":7}`:                                "not from a number",
		`{"op":"remove","path":{"name":"Harvest"}}`:               "only a component",
		`{"op":"despawn","path":{"entity":5}}`:                    "cannot despawn",
		`{"op":"disable","system":"strol"}`:                       `Did you mean "stroll"?`,
		`{"op":"move-before","system":"collect","other":"cluck"}`: "collect is declared to run after cluck",
		`{"op":"move-after","system":"cluck","other":"doze"}`:     "collect is declared to run after cluck",
		`{"op":"move-after","system":"stroll","other":"doze"}`:    "only within its schedule",
		`{"op":"max-fixed-steps","value":0.5}`:                    "from 1 to 1000",
		`{"op":"paint"}`:                                          "no edit called",
	} {
		if _, err := f.Apply(f.edit(edit)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", edit, err)
		}
		f.prints(f.World().Hash(), hash)
	}
}

func TestASetCountsAsAChange(t *testing.T) {
	f := newFarm(t)
	f.frame(oneStep)
	f.apply(inspect.Edit{Op: inspect.Set, Path: pathTo(f.hen, "Hunger", "level"), Value: value.OfNumber(3)})
	system, _ := f.World().System("cluck")
	f.prints(slices.Collect(system.Queries()[0].Entities()), "[1v1]")
}

func TestAMoveCountsFromTheNextFrame(t *testing.T) {
	f := newFarm(t)
	var turns []string
	for i := range 6 {
		f.Step(inspect.Frame{})
		last, _ := f.World().LastTurn()
		system, _ := f.World().System(last.System)
		turns = append(turns, fmt.Sprint(last.System, system.Outcome == trace.Skipped))
		switch i {
		case 0:
			f.apply(inspect.Edit{Op: inspect.MoveBefore, System: "doze", Other: "cluck"})
			f.apply(inspect.Edit{Op: inspect.Disable, System: "collect"})
		case 2:
			f.apply(inspect.Edit{Op: inspect.Enable, System: "collect"})
		}
	}
	f.prints(turns, "[cluckfalse collecttrue dozefalse dozefalse cluckfalse collectfalse]")
}
