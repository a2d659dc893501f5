package userfile

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Create writes new files into a folder: all of them, or none. The map gives each
// file's text by its path in the folder, with slashes. Create makes the folders that
// are missing, and replaces no file.
func Create(folder string, files map[string]string) error {
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		if path := filepath.Join(folder, name); Exists(path) {
			return fmt.Errorf("%s exists already, so nothing was written. Choose another folder", path)
		}
	}
	var created creation
	for _, name := range names {
		path := filepath.Join(folder, name)
		if err := created.addFile(path, files[name]); err != nil {
			created.undo()
			return fmt.Errorf("%w. Nothing was written", cannotWrite(path, err))
		}
	}
	return nil
}

// A creation lists the files and folders that have been made, oldest first.
type creation []string

func (c *creation) addFile(path, text string) error {
	if err := c.addFolder(filepath.Dir(path)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	*c = append(*c, path)
	_, err = file.WriteString(text)
	return cmp.Or(err, file.Close())
}

func (c *creation) addFolder(path string) error {
	if Exists(path) || filepath.Dir(path) == path {
		return nil
	}
	if err := c.addFolder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o777); err != nil {
		return err
	}
	*c = append(*c, path)
	return nil
}

func (c creation) undo() {
	for _, path := range slices.Backward(c) {
		os.Remove(path)
	}
}

// Template returns the files of a folder that is part of the program, as [Create] takes them.
func Template(embedded embed.FS, folder string) map[string]string {
	files := map[string]string{}
	inside, _ := fs.Sub(embedded, folder)
	for name := range Walk(inside) {
		if data, err := fs.ReadFile(inside, name); err == nil { // A folder has no text.
			files[name] = string(data)
		}
	}
	return files
}
