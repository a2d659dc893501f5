package panel

import (
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
)

func TestTheHelpOffersNoUnboundAction(t *testing.T) {
	keys, err := keymap.DefaultBindings().Rebind(map[string][]string{"save": {}})
	if err != nil {
		t.Fatal(err)
	}
	offers := func(action string) bool {
		return slices.ContainsFunc(NewHelp(keys, WorldName).pages, func(page helpPage) bool {
			return slices.ContainsFunc(page.bindings, func(row keymap.Binding) bool { return row.Action == action })
		})
	}
	if offers("save") || !offers("record") {
		t.Errorf("the help offers save: %v, record: %v", offers("save"), offers("record"))
	}
}
