package host

import (
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/reference"
)

func TestTheReferenceHasExactlyWhatTheModuleExports(t *testing.T) {
	program, err := bundle.Compile(folder.New(fstest.MapFS{"main.ts": {}}), "main.ts", bundle.Options{})
	if err != nil {
		t.Fatal(err)
	}
	h, err := newHost(ecs.NewApp(ecs.Config{}), NewLoader(program, Limits{}))
	if err != nil {
		t.Fatal(err)
	}
	exported := slices.AppendSeq(h.js.prelude.exports.Keys(), maps.Keys(h.module.exports))
	// The host keeps these in the same tables for its own use.
	exported = slices.DeleteFunc(exported, func(name string) bool {
		return name == bundle.PowerExport || name == "assets" || name == "isAssetHandle"
	})
	slices.Sort(exported)

	var described []string
	for _, entry := range reference.Parse(Declarations) {
		if entry.Owner == "" && !entry.IsType {
			described = append(described, entry.Name)
			if entry.Doc == "" {
				t.Errorf("%s has no comment in esengine.d.ts", entry.Name)
			}
		}
	}
	slices.Sort(described)
	if diff := cmp.Diff(exported, slices.Compact(described)); diff != "" {
		t.Errorf("names (-at run time +in the reference):\n%s", diff)
	}
}
