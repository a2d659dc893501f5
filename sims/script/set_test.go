package script_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// A modelObject is a script's object, with an item that is a number or another object under each name.
type modelObject struct {
	kind  string
	names []string
	items []modelItem
}

type modelItem struct {
	number float64
	object *modelObject
}

var modelKinds = []string{"object", "instance", "list", "map"}

// randomHeap returns some roots that share objects in every way, also in cycles, and a script that makes them.
func randomHeap(random *rand.Rand) (roots []*modelObject, source string) {
	objects := make([]*modelObject, 8)
	var makes, fills []string
	for i := range objects {
		objects[i] = &modelObject{kind: modelKinds[random.IntN(len(modelKinds))]}
		makes = append(makes, map[string]string{"object": "{}", "instance": "new Thing()", "list": "[]", "map": "new Map()"}[objects[i].kind])
	}
	cycles := random.IntN(2) == 0
	for i, o := range objects {
		for at := range 3 {
			name, item, code := string(rune('a'+at)), modelItem{number: float64(10*i + at)}, strconv.Itoa(10*i+at)
			if to := random.IntN(len(objects)); at > 0 && (to > i || cycles && to == i/2) {
				item, code = modelItem{object: objects[to]}, fmt.Sprintf("o[%d]", to)
			}
			if o.kind == "list" {
				name = strconv.Itoa(at)
			}
			o.names, o.items = append(o.names, name), append(o.items, item)
			if o.kind == "map" {
				fills = append(fills, fmt.Sprintf("o[%d].set(%q, %s)", i, name, code))
			} else {
				fills = append(fills, fmt.Sprintf("o[%d][%q] = %s", i, name, code))
			}
		}
	}
	return objects[:3], fmt.Sprintf(`class Thing {}
		const made = () => { const o: any[] = [%s]; %s; return o; };
		let [first, second, third] = made();
		const Store = defineResource<any>(null, 'Store');
		once([ResMut(Store)], (store) => { store.set(third); third = 0; });
		each([], () => [first, second, third]);`, strings.Join(makes, ", "), strings.Join(fills, "; "))
}

// eachPlace visits every path of up to four fields.
func eachPlace(o *modelObject, fields []string, visit func(fields []string, item *modelItem)) {
	for i := range o.items {
		fields := append(slices.Clip(fields), o.names[i])
		visit(fields, &o.items[i])
		if inner := o.items[i].object; inner != nil && len(fields) < 4 {
			eachPlace(inner, fields, visit)
		}
	}
}

// In the model a set is an assignment, so only the paths through the object that holds the place can change.
func TestASetChangesOnlyThePlaceThatItNames(t *testing.T) {
	starts := []inspect.Path{inspect.VariablePath("first"), inspect.VariablePath("second"), {Name: "Store"}}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 21))
		roots, source := randomHeap(random)
		s := run(t, source)
		for edit := range 6 {
			root, path, item := random.IntN(len(roots)), inspect.Path{}, (*modelItem)(nil)
			seen := 0
			eachPlace(roots[root], nil, func(fields []string, at *modelItem) {
				if seen++; random.IntN(seen) == 0 {
					path, item = inspect.Path{Name: starts[root].Name, Fields: fields}, at
				}
			})
			to := value.OfNumber(float64(1000 + edit))
			if old := item.object; old == nil {
				item.number = to.Number()
			} else if old.kind == "list" {
				item.object = &modelObject{kind: "list", names: []string{"0"}, items: []modelItem{{number: to.Number()}}}
				to = value.OfList([]value.Value{to})
			} else { // The fields that are not named stay, in a copy.
				item.object = &modelObject{old.kind, old.names, slices.Clone(old.items)}
				item.object.items[0].number = to.Number()
				to = value.OfObject([]string{"a"}, []value.Value{to})
			}
			if _, err := s.Apply(inspect.Edit{Op: inspect.Set, Path: path, Value: to}); err != nil {
				t.Fatalf("seed %d: set %v: %v\n%s", seed, path, err, source)
			}
			for i, start := range starts {
				eachPlace(roots[i], nil, func(fields []string, want *modelItem) {
					got, err := s.World().Read(inspect.Path{Name: start.Name, Fields: fields})
					if err != nil || got.Number() != want.number || want.object != nil && (got.Class() == "Thing") != (want.object.kind == "instance") {
						t.Fatalf("seed %d: after set %v = %s, %s%v is %s (%v), want %v\n%s", seed, path, to, start.Name, fields, got, err, *want, source)
					}
				})
			}
		}
	}
}

func TestASetThatCannotLandIsAnError(t *testing.T) {
	j := travel(t, compile(t, patient, `
		class Fist { dmg = 1 } class Axe { dmg = 9 } class Safe { n = 0; #code = 1; open() { return this.#code; } }
		const CONFIG = Object.freeze({ speed: 200 }), hero = { raw: 5, get hp() { return this.raw; }, onHit() {} }, bytes = new Uint8Array(2);
		let weapon = new Fist(), spare = new Axe(), safe = new Safe(), other = { raw: 1, onHit: () => 1 };
		each([], () => [CONFIG, hero, bytes, weapon, spare, safe, other])`)).goTo(1)
	before := j.World().Hash()
	for line, want := range map[string]string{
		"set CONFIG.speed = 300": "CONFIG.speed is frozen",
		"set hero.hp = 1":        "is [Getter]",
		"set bytes[0] = 300":     "does not fit in a Uint8Array",
		"set weapon = spare":     "would be an instance of Axe",
		"set hero = other":       "onHit would be [Function onHit]",
		"set safe = {n: 1}":      "cannot be copied",
		"why hero.hp":            "[Getter], which the debugger cannot read",
		"watch hero.hp":          "[Getter], which the debugger cannot read",
	} {
		_, err := j.Exec(t.Context(), line)
		wantError(t, err, want)
	}
	if j.World().Hash() != before {
		t.Error("an edit that failed has changed the world")
	}
	if reply, _ := j.Exec(t.Context(), "why safe"); !strings.Contains(reply.News, "[Hidden] would not be seen") {
		t.Errorf("why says nothing of the #private field: %v", reply)
	}
	j.exec("set CONFIG = {speed: 300}", "set safe.n = 4", "set bytes = [1, 2, 3]")
	for name, want := range map[string]string{"CONFIG": "{speed: 300} ", "safe": "{n: 4, #private: [Hidden]} Safe", "bytes": "[1, 2, 3] Uint8Array"} {
		if got, _ := j.World().Read(inspect.VariablePath(name)); got.String()+" "+got.Class() != want {
			t.Errorf("%s is %s %s, want %s", name, got, got.Class(), want)
		}
	}
}
