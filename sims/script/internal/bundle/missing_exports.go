package bundle

import (
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

var (
	engineImport = regexp.MustCompile(`(?m)^\s*import\s*\{([^}]*)\}\s*from\s*['"]esengine(?:/\w+)?['"]`)
	// missingValue matches the import of one of Estella's values that the sandbox does not have.
	missingValue = regexp.MustCompile(`(?:^|,)\s*(Physics(?:Plugin|Events)?|RigidBody|[A-Z][a-z]+Collider|Audio(?:Source|Listener|Plugin)?|Tween)\b`)
)

// checkImports reports such a value if it is imported and never used. esbuild would take
// it for a type and drop the import silently.
func checkImports(file, text string) []api.Message {
	for _, statement := range engineImport.FindAllStringSubmatchIndex(text, -1) {
		names := text[statement[2]:statement[3]]
		for _, match := range missingValue.FindAllStringSubmatchIndex(names, -1) {
			name, renamed := names[match[2]:match[3]], strings.HasPrefix(strings.TrimSpace(names[match[3]:]), "as")
			if !renamed && strings.Count(text, name) == 1 {
				return problemAt(file, text, statement[2]+match[2], noSuchExport(name))
			}
		}
	}
	return nil
}
