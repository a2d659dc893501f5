package script

import (
	"embed"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/host"
)

//go:embed starter
var starter embed.FS

// Scaffold writes a small project into dir, which it creates if need be. If any of
// its files is there already or cannot be written, it writes none.
func Scaffold(dir string) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	name, _ := json.Marshal(filepath.Base(absolute)) // A string always marshals.
	files := userfile.Template(starter, "starter")
	files["esengine.d.ts"] = host.Declarations
	files[folder.ManifestName] = strings.Replace(files[folder.ManifestName], `"starter"`, string(name), 1)
	return userfile.Create(dir, files)
}
