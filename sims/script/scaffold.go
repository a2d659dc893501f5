package script

import (
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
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
	files, err := starterFiles(dir)
	if err != nil {
		return err
	}
	return userfile.Create(dir, files)
}

// starterFiles returns the text of each file by its path, for a project named after dir.
func starterFiles(dir string) (map[string]string, error) {
	files := map[string]string{"esengine.d.ts": host.Declarations}
	walkErr := fs.WalkDir(starter, "starter", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := starter.ReadFile(path)
		files[strings.TrimPrefix(path, "starter/")] = string(data)
		return err
	})
	absolute, pathErr := filepath.Abs(dir)
	name, nameErr := json.Marshal(filepath.Base(absolute))
	files[folder.ManifestName] = strings.Replace(files[folder.ManifestName], `"starter"`, string(name), 1)
	return files, errors.Join(walkErr, pathErr, nameErr)
}

// Declarations returns the text of esengine.d.ts, which lets an editor complete and check a script.
func Declarations() string { return host.Declarations }
