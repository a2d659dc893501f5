package format

import (
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Path finds what a select: field names, such as Rocket or Rocket.Transform.position.
// An empty field gives the zero path.
func (f Field) Path(world *inspect.World) (inspect.Path, error) {
	if f.Value == "" {
		return inspect.Path{}, nil
	}
	if e := world.Find(f.Value); e != 0 {
		return inspect.Path{Entity: e}, nil
	}
	parts := strings.Split(f.Value, ".")
	e := world.Find(parts[0])
	if e == 0 {
		var names []string
		for _, name := range world.Names() {
			names = append(names, name)
		}
		return inspect.Path{}, fmt.Errorf("no entity is named %q when the page begins.%s", parts[0], english.Suggest(parts[0], names))
	}
	selection := inspect.Path{Entity: e, Name: parts[1], Fields: parts[2:]}
	_, err := world.Read(selection)
	return selection, err
}
