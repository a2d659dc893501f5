package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)
	readmeName  = regexp.MustCompile(`(?i)^readme`)
)

// addLicences adds those of Go and of every module that the program links.
func (t target) addLicences(contents files) error {
	const moduleFolder = `{{with .Module}}{{if not .Main}}{{.Path}}|{{.Dir}}{{end}}{{else}}go|{{.Root}}{{end}}`
	listed, err := output(t.env(), "go", "list", "-deps", "-f", moduleFolder, ".")
	if err != nil {
		return err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(listed))) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), "|")
		names, err := filesMatching(folder, licenceName)
		if err == nil && len(names) == 0 {
			// A small module may name its licence only there.
			names, err = filesMatching(folder, readmeName)
		}
		if err != nil {
			return err
		}
		for _, name := range names {
			if contents["licences/"+module+"/"+name], err = os.ReadFile(filepath.Join(folder, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func filesMatching(folder string, pattern *regexp.Regexp) (names []string, _ error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.IsDir() && pattern.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}
