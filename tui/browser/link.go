package browser

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

const (
	// maxLinkBytes is half of what Chrome takes for an address, and all that Firefox takes.
	maxLinkBytes = 1 << 20
	// maxLinkedRunBytes bounds what a link may unpack to.
	maxLinkedRunBytes = 16 << 20
)

// Link returns the address that opens a shared recording on a site. The recording, which
// has its own version, is in the address itself: packed with gzip, and written in base64.
func Link(site string, shared []byte) (string, error) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(shared) // A buffer takes anything.
	_ = packer.Close()
	link := site + "#run/" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
	if len(link) > maxLinkBytes || len(shared) > maxLinkedRunBytes {
		return "", errors.New("this run is too long for a link. Send it as a file: type `share run.esrec` in the console")
	}
	return link, nil
}

// stepName keeps a link from naming a flag or a file.
var stepName = regexp.MustCompile(`^[\p{L}\d][\p{L}\d_ -]*$`)

// follow returns the command line for a link. It comes from a stranger, so no part of it is passed on unchecked.
func (v Visitor) follow(link string, fetched []string) ([]string, error) {
	kind, name, _ := strings.Cut(strings.TrimSpace(link), "/")
	kind, name = strings.ToLower(kind), strings.TrimSuffix(name, "/")
	switch isStep := kind == "learn" || kind == "practice"; {
	case kind == "run" && len(fetched) > 0:
		return openLinkedRun(fetched[0])
	case kind == "course" && name != "":
		return v.openLinkedCourse(name, fetched)
	case kind == "sim" && english.Index(v.Sims, name) >= 0:
		return []string{v.Sims[english.Index(v.Sims, name)]}, nil
	case kind == "sim":
		return nil, fmt.Errorf("the link names no built-in sim: %s.%s", quoteBriefly(name), cmp.Or(english.Suggest(name, v.Sims), " Choose one from the menu"))
	case isStep && name == "":
		return []string{kind}, nil
	case isStep && stepName.MatchString(name):
		return []string{kind, name}, nil
	}
	return nil, fmt.Errorf("the link %s leads nowhere. A link ends like #learn/delta, #practice/fall, #sim/boids or #course/week3.zip", quoteBriefly("#"+link))
}

func quoteBriefly(words string) string { return fmt.Sprintf("%.60q", words) }

func openLinkedRun(encodedFile string) ([]string, error) {
	encoded, tooLong, err := userfile.ReadFile(encodedFile, maxLinkBytes)
	if err != nil {
		return nil, err
	} else if tooLong {
		return nil, fmt.Errorf("the link is longer than the limit of %d MiB. Ask for the run as a file", maxLinkBytes>>20)
	}
	var shared []byte
	unpacker, err := gzip.NewReader(base64.NewDecoder(base64.RawURLEncoding, bytes.NewReader(bytes.TrimSpace(encoded))))
	if err == nil {
		shared, err = io.ReadAll(io.LimitReader(unpacker, maxLinkedRunBytes+1))
	}
	switch {
	case err != nil:
		return nil, errors.New("the link is cut off or damaged. Copy all of it, or ask for the run as a file")
	case len(shared) > maxLinkedRunBytes:
		return nil, fmt.Errorf("the run in this link is larger than the limit of %d MiB. Ask for it as a file", maxLinkedRunBytes>>20)
	}
	file := userfile.FreeName(filepath.Join(os.TempDir(), "link"), ".esrec")
	if err := userfile.Write(file, userfile.Recording, shared); err != nil {
		return nil, err
	}
	return []string{"replay", file}, nil
}

// openLinkedCourse takes the copy from an earlier visit if the zip could not be fetched, as when offline.
func (v Visitor) openLinkedCourse(address string, fetched []string) ([]string, error) {
	name, err := folderName(address)
	if err != nil {
		return nil, err
	}
	if len(fetched) > 0 {
		args, err := v.addFetched(name, fetched[0])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", quoteBriefly(address), err)
		}
		return args, nil
	}
	if folder := filepath.Join(v.courses(), name); userfile.IsFolder(folder) {
		v.Tell("The course could not be fetched, so this is the copy from your last visit.")
		return []string{"learn", folder}, nil
	}
	return nil, fmt.Errorf("the course %s could not be fetched from this site. Check the link and your connection", quoteBriefly(address))
}

func (v Visitor) addFetched(name, zip string) ([]string, error) {
	files, err := readZip(zip)
	if err != nil {
		return nil, err
	}
	return v.addFolder(name, files)
}
