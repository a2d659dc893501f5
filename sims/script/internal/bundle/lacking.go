package bundle

import (
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

var (
	engineImport = regexp.MustCompile(`(?m)^\s*import\s*\{([^}]*)\}\s*from\s*['"]esengine(?:/\w+)?['"]`)
	// lackingValue matches an import, without "type" before it, of what is surely no mere type.
	lackingValue = regexp.MustCompile(`(?:^|,)\s*(Physics(?:Plugin|Events)?|RigidBody|[A-Z][a-z]+Collider|Audio(?:Source|Listener|Plugin)?|Tween)\b`)
)

// checkImports finds a part of Estella that we lack, where it is imported and never
// mentioned again. esbuild would take it for a type, and drop it without a word.
func checkImports(file, text string) []api.Message {
	for _, statement := range engineImport.FindAllStringSubmatchIndex(text, -1) {
		names := text[statement[2]:statement[3]]
		for _, match := range lackingValue.FindAllStringSubmatchIndex(names, -1) {
			name, renamed := names[match[2]:match[3]], strings.HasPrefix(strings.TrimSpace(names[match[3]:]), "as")
			if !renamed && strings.Count(text, name) == 1 {
				return problemAt(file, text, statement[2]+match[2], lacks(name))
			}
		}
	}
	return nil
}
