package sims_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/dungeon"
)

func TestChangingAnyOneFieldVariableOrLinkChangesTheHash(t *testing.T) {
	changed := map[string]bool{}
	for _, shown := range append(slices.Clone(gallery), exhibit{sim: dungeon.Sim}) {
		r := start(t, shown.sim, 1, shown.small)
		r.hold(ecs.Space, 5)
		r.frames(120)
		for _, path := range r.oneValueOfEachType() {
			whole, _ := r.view.Read(path)
			eachLeaf(whole, nil, func(fields []string, leaf value.Value) {
				path.Fields = fields
				name := path.Name + "." + strings.Join(fields, ".")
				changed[name] = r.checkFieldIsHashed(path, leaf) || changed[name]
			})
		}
		for _, relation := range r.view.Relations() {
			changed[relation.Name] = r.checkLinkIsHashed(relation.Name) || changed[relation.Name]
		}
	}
	// The walk has to have reached each kind of state.
	for _, name := range []string{"Text.enabled", "Time.unscaledDelta", "Input.mouse.x", "Tile.x", "variable:DIRECTIONS.0.keys.0", "CarriedBy"} {
		if !changed[name] {
			t.Errorf("%s was never changed", name)
		}
	}
}

// oneValueOfEachType returns the paths of all resources and variables, and of one entity's value for each component.
func (r run) oneValueOfEachType() (paths []inspect.Path) {
	for _, name := range r.view.KnownComponents() {
		if owners := r.having(name); len(owners) > 0 {
			paths = append(paths, inspect.Path{Entity: owners[len(owners)-1], Name: name})
		}
	}
	for _, name := range r.view.Resources() {
		paths = append(paths, inspect.Path{Name: name})
	}
	for _, variable := range r.view.Variables() {
		paths = append(paths, variable.Path())
	}
	return paths
}

// eachLeaf visits every field, and the first and last item of every list.
func eachLeaf(v value.Value, fields []string, visit func([]string, value.Value)) {
	if v.Kind() != value.List && v.Kind() != value.Object {
		visit(slices.Clone(fields), v)
	}
	for i := range v.Len() {
		if name, item := v.Item(i); v.Kind() == value.Object || i == 0 || i == v.Len()-1 {
			eachLeaf(item, append(fields, name), visit)
		}
	}
}

// checkFieldIsHashed reports whether the field can be set, which one that the engine manages cannot.
func (r run) checkFieldIsHashed(path inspect.Path, old value.Value) bool {
	set := func(to value.Value) bool {
		_, err := inspect.Drive(r.app).Apply(inspect.Edit{Op: inspect.Set, Path: path, Value: to})
		return err == nil
	}
	// Any write marks a component as changed. That must not be what the hash notices.
	if !set(old) {
		return false
	}
	before := r.view.Hash()
	if !set(otherThan(old)) {
		return false
	}
	defer set(old)
	if r.view.Hash() == before {
		r.Errorf("%s is not in the hash", r.view.Spell(path))
	}
	return true
}

func otherThan(v value.Value) value.Value {
	switch {
	case v.Kind() == value.Bool:
		return value.OfBool(!v.Bool())
	case v.Kind() == value.Text:
		return value.OfText(v.Text() + "!")
	case v.Number() == 0:
		return value.OfNumber(1)
	}
	return value.OfNumber(0)
}

// checkLinkIsHashed takes a link away, and reports whether the relation had one.
func (r run) checkLinkIsHashed(relation string) bool {
	links, before := r.view.Links(relation), r.view.Hash()
	if len(links) == 0 {
		return false
	}
	edit := inspect.Edit{Op: inspect.Unrelate, Path: inspect.Path{Entity: links[0].Source, Name: relation}, Target: links[0].Target}
	if _, err := inspect.Drive(r.app).Apply(edit); err != nil || r.view.Hash() == before {
		r.Errorf("a link of %s is not in the hash: %v", relation, err)
	}
	return true
}
