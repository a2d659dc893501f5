package scene_test

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/blueprint"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsontext"
)

func TestTheManualShowsTheSamplesAndTheLimits(t *testing.T) {
	page, err := os.ReadFile("../../docs/files.md")
	ok(t, err)
	wanted := []string{sample(t, "v1.esscene"), sample(t, "v2.esprefab")}
	for row, limit := range map[string]int{
		"a file | %d MiB":                      jsontext.MostBytes >> 20,
		"nesting | %d levels":                  jsontext.MostNesting,
		"values in a component | %d |":         jsontext.MostValues,
		"entities in a file | %d,":             document.MostEntities,
		"ancestors of an entity | %d |":        document.MostAncestors,
		"components of an entity | %d |":       document.MostComponents,
		"have no Go type | %d |":               blueprint.MostPlainValues,
		"of its first few | %d |":              blueprint.MostSets,
		"undefined component in a file | %d |": blueprint.MostUndefined,
	} {
		wanted = append(wanted, message.NewPrinter(language.English).Sprintf(row, limit))
	}
	for _, want := range wanted {
		if !strings.Contains(strings.ReplaceAll(string(page), "\r\n", "\n"), want) {
			t.Errorf("the page lacks:\n%s", want)
		}
	}
}
