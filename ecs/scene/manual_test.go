package scene_test

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/blueprint"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

func TestTheManualShowsTheSamplesAndTheLimits(t *testing.T) {
	page, err := os.ReadFile("../../docs/files.md")
	ok(t, err)
	limits, err := os.ReadFile("../../docs/limits.md")
	ok(t, err)
	page = append(page, limits...)
	wanted := []string{sample(t, "v1.esscene"), sample(t, "v2.esprefab")}
	for row, limit := range map[string]int{
		"a file | %d MiB":                jsonfile.MaxBytes >> 20,
		"nesting | %d levels":            userfile.MaxNesting,
		"values in a component | %d |":   jsonfile.MaxValues,
		"entities in a file | %d |":      document.MaxEntities,
		"ancestors of an entity | %d |":  document.MaxAncestors,
		"components of an entity | %d |": document.MaxComponents,
		"have no Go type | %d |":         blueprint.MaxPlainValues,
		"partial ones too | %d |":        blueprint.MaxSets,
		"unknown relations | %d |":       blueprint.MaxUndefined,
	} {
		wanted = append(wanted, message.NewPrinter(language.English).Sprintf(row, limit))
	}
	for _, want := range wanted {
		if !strings.Contains(strings.ReplaceAll(string(page), "\r\n", "\n"), want) {
			t.Errorf("the page lacks:\n%s", want)
		}
	}
}
