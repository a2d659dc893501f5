package panel

import (
	"path/filepath"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// appendVariables adds a script's module variables under the names of their files.
// Constants that hold a plain number or text seldom matter, so each file's are folded away.
func (p *Inspector) appendVariables(items []item, v *View) []item {
	variables := slices.DeleteFunc(v.World.Variables(), func(variable inspect.Variable) bool {
		return !contains(p.filter, variable.Name) || p.holdsResource(variable, v)
	})
	for len(variables) > 0 {
		file := variables[0].Source.File
		items = append(items, item{label: "Variables of " + filepath.Base(file), path: inspect.Path{Name: file}})
		var constants []item
		for ; len(variables) > 0 && variables[0].Source.File == file; variables = variables[1:] {
			row := item{role: resourceRow, path: variables[0].Path()}
			if p.filter == "" && variables[0].Constant && p.isPlain(row.path, v) {
				row.depth = 1
				constants = append(constants, row)
			} else {
				items = append(items, row)
			}
		}
		if len(constants) == 0 {
			continue
		}
		fold := item{role: constantsRow, path: inspect.Path{Name: file}, label: text.Count(len(constants), "constant")}
		fold.open = p.unfolded[fieldKey(fold.path)]
		items = append(items, fold)
		if fold.open {
			items = append(items, constants...)
		}
	}
	return items
}

// holdsResource reports whether a constant only repeats the resource that is named after it, as an input map does.
func (p *Inspector) holdsResource(variable inspect.Variable, v *View) bool {
	return variable.Constant && slices.Contains(v.World.Resources(), variable.Name) &&
		p.preview(variable.Path(), v).Equal(p.preview(inspect.Path{Name: variable.Name}, v))
}

// isPlain reports whether a constant holds neither a list nor an object. It reads each
// only once, because reading copies it and it may be huge.
func (p *Inspector) isPlain(path inspect.Path, v *View) bool {
	plain, known := p.plain[path.Name]
	if !known {
		data, _ := v.World.Read(path)
		plain = data.Kind() != value.List && data.Kind() != value.Object
		p.plain[path.Name] = plain
	}
	return plain
}

// nameOf returns what the screen calls a path's component, resource or variable.
func nameOf(path inspect.Path) string {
	if name, ok := path.Variable(); ok {
		return name
	}
	return path.Name
}

func isVariable(path inspect.Path) bool {
	_, ok := path.Variable()
	return ok
}
