package debugger

import (
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// forEachSystem carries out a command for the system of that name. If there is none, the
// name may be that of a set, which stands for its members, as it does in a constraint.
func (t *Timeline) forEachSystem(name string, do func(system string) (Answer, error)) (Answer, error) {
	w := t.World()
	sets := w.Sets()
	at := english.Index(sets, name)
	if _, err := w.System(name); err == nil || at < 0 {
		return do(name)
	}
	var news []string
	for _, member := range w.Members(sets[at]) {
		answer, err := do(member.Label)
		if err != nil {
			return nil, err
		}
		news = append(news, Print(answer).News)
	}
	return Reply{News: strings.Join(news, "\n")}, nil
}
