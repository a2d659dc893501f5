package keymap

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

var rewriteManual = flag.Bool("update", false, "rewrite docs/keys.md")

const manualHead = `# Keys

<!-- Written by: go test ./keymap -update -->

In the sandbox, ` + "`?`" + ` shows the ten keys that you need first. Every key that is not listed here goes to the sim. A panel's keys work while
it has the focus, and those under Lists in every panel but World. The [settings](settings.md#keys) change a key by its action's name.
`

func TestTheManualListsEveryBinding(t *testing.T) {
	const file = "../docs/keys.md"
	var page strings.Builder
	page.WriteString(manualHead)
	bindings := DefaultBindings()
	for i, binding := range bindings {
		if i == 0 || binding.Group != bindings[i-1].Group {
			fmt.Fprintf(&page, "\n## %s\n\n| Keys | Does | Action |\n|---|---|---|\n", binding.Group)
		}
		keys := strings.ReplaceAll("`"+strings.Join(binding.Keys, "` `")+"`", "```", "`` ` ``")
		// A bare bar would end the table's cell.
		keys = strings.ReplaceAll(keys, "|", `\|`)
		fmt.Fprintf(&page, "| %s | %s | `%s` |\n", keys, binding.Help, binding.Action)
	}
	if *rewriteManual {
		if err := os.WriteFile(file, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	written, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(written), "\r\n", "\n") != page.String() {
		t.Error("docs/keys.md is out of date: run go test ./keymap -update")
	}
}

func TestTheSandboxPageNamesTheKeysThatThereAre(t *testing.T) {
	page, err := os.ReadFile("../docs/sandbox.md")
	if err != nil {
		t.Fatal(err)
	}
	keysInBackticks := strings.NewReplacer("<kbd>", "`", "</kbd>", "`").Replace(string(page))
	for _, binding := range DefaultBindings() {
		named := binding.Group == "Time" && binding.Action != "restart" ||
			slices.Contains([]string{"goto", "undo", "ghosts", "last-frame", "tables", "maximise", "world.select"}, binding.Action)
		if named && !strings.Contains(keysInBackticks, "`"+binding.Keys[0]+"`") {
			t.Errorf("docs/sandbox.md does not name %s, the key of %s", binding.Keys[0], binding.Action)
		}
	}
}
