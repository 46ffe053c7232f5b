package xlsx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"
)

// MaxUnpacked is the most bytes that a workbook may hold once it is unzipped.
const MaxUnpacked = 100 << 20

// archive is the zip file of a workbook. A part that cannot be read counts as empty, and
// the first such error is kept, so that callers check once.
type archive struct {
	zip      *zip.Reader
	parsed   map[string]*etree.Document
	original map[string][]byte // each parsed part, as it would be written if nothing changed
	dropped  map[string]bool
	err      error
	// main is the part that lists the sheets.
	main   string
	sheets []sheetPart
}

type sheetPart struct{ name, path string }

func openArchive(data []byte) (*archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	a := &archive{zip: reader, parsed: map[string]*etree.Document{}, original: map[string][]byte{}, dropped: map[string]bool{}}
	mains := a.related("", "officeDocument")
	if len(mains) == 0 {
		return nil, errors.Join(a.err, errors.New("the file holds no workbook"))
	}
	a.main = mains[0]
	paths := map[string]string{}
	for _, link := range a.links(a.main) {
		paths[link.SelectAttrValue("Id", "")] = target(a.main, link)
	}
	for _, sheet := range a.root(a.main).FindElements("sheets/sheet") {
		a.sheets = append(a.sheets,
			sheetPart{unescape(sheet.SelectAttrValue("name", "")), paths[sheet.SelectAttrValue("id", "")]})
	}
	return a, a.err
}

func (a *archive) sheet(name string) (sheetPart, error) {
	i := slices.IndexFunc(a.sheets, func(s sheetPart) bool { return strings.EqualFold(s.name, name) })
	if i < 0 || a.file(a.sheets[i].path) == nil {
		return sheetPart{}, fmt.Errorf("the workbook has no sheet %q", name)
	}
	return a.sheets[i], nil
}

// key makes equal the spellings that name one part.
func key(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

func (a *archive) file(name string) *zip.File {
	name = key(name)
	if i := slices.IndexFunc(a.zip.File, func(f *zip.File) bool { return key(f.Name) == name }); i >= 0 {
		return a.zip.File[i]
	}
	return nil
}

func (a *archive) fail(name string, err error) {
	if a.err == nil && err != nil {
		a.err = fmt.Errorf("%s: %w", name, err)
	}
}

func (a *archive) bytes(name string) []byte {
	f := a.file(name)
	if f == nil {
		return nil
	}
	reader, err := f.Open()
	if err != nil {
		a.fail(name, err)
		return nil
	}
	data, err := io.ReadAll(io.LimitReader(reader, MaxUnpacked))
	a.fail(name, errors.Join(err, reader.Close()))
	return data
}

func (a *archive) parse(name string, data []byte) *etree.Document {
	doc := etree.NewDocument()
	doc.WriteSettings = etree.WriteSettings{CanonicalText: true, CanonicalAttrVal: true} // keeps line breaks in attributes
	if path.Ext(name) == ".vml" {
		// Excel leaves <br> open in these.
		doc.ReadSettings = etree.ReadSettings{Permissive: true, AutoClose: xml.HTMLAutoClose}
	}
	a.fail(name, doc.ReadFromBytes(data))
	if doc.Root() == nil {
		doc.CreateElement("empty")
	}
	return doc
}

// root gives a part's top element. Changes to it are saved.
func (a *archive) root(name string) *etree.Element {
	name = key(name)
	if a.parsed[name] == nil {
		a.parsed[name] = a.parse(name, a.bytes(name))
		a.original[name], _ = a.parsed[name].WriteToBytes() // writing to memory cannot fail
	}
	return a.parsed[name].Root()
}

// links lists a part's relationships: what it says about the parts that belong to it.
func (a *archive) links(part string) []*etree.Element {
	folder, name := path.Split(part)
	return a.root(folder + "_rels/" + name + ".rels").SelectElements("Relationship")
}

func kind(link *etree.Element) string { return path.Base(link.SelectAttrValue("Type", "")) }

func target(part string, link *etree.Element) string {
	name := link.SelectAttrValue("Target", "")
	if absolute, ok := strings.CutPrefix(name, "/"); ok {
		return absolute
	}
	return path.Join(path.Dir(part), name)
}

// related lists the parts of some kinds that belong to a part.
func (a *archive) related(part string, kinds ...string) (names []string) {
	for _, link := range a.links(part) {
		if slices.Contains(kinds, kind(link)) {
			names = append(names, target(part, link))
		}
	}
	return names
}

// drop removes the parts of one kind that belong to a part.
func (a *archive) drop(part, unwanted string) {
	for _, link := range a.links(part) {
		if kind(link) != unwanted {
			continue
		}
		name := key(target(part, link))
		a.dropped[name] = true
		remove(link)
		for _, entry := range a.root("[Content_Types].xml").SelectElements("Override") {
			if key(entry.SelectAttrValue("PartName", "")) == "/"+name {
				remove(entry)
			}
		}
	}
}

func (a *archive) save() ([]byte, error) {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, f := range a.zip.File {
		name := key(f.Name)
		var data []byte
		if doc := a.parsed[name]; doc != nil {
			data, _ = doc.WriteToBytes() // writing to memory cannot fail
		}
		switch {
		case a.dropped[name]:
		case bytes.Equal(data, a.original[name]):
			a.fail(name, writer.Copy(f))
		default:
			part, err := writer.CreateHeader(&zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: f.Modified})
			if err == nil {
				_, err = part.Write(data)
			}
			a.fail(name, err)
		}
	}
	if err := errors.Join(a.err, writer.Close()); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// descendants lists the elements below one that have any of some names, in any namespace.
func descendants(e *etree.Element, tags ...string) (found []*etree.Element) {
	for _, child := range e.ChildElements() {
		if slices.Contains(tags, child.Tag) {
			found = append(found, child)
		} else if child.Tag != "sheetData" {
			found = append(found, descendants(child, tags...)...)
		}
	}
	return found
}

// newElement makes an element in the namespace of another.
func newElement(like *etree.Element, tag string) *etree.Element {
	e := etree.NewElement(tag)
	e.Space = like.Space
	return e
}

func addElement(parent *etree.Element, tag string) *etree.Element {
	e := newElement(parent, tag)
	parent.AddChild(e)
	return e
}

func remove(e *etree.Element) {
	if e != nil && e.Parent() != nil {
		e.Parent().RemoveChild(e)
	}
}

// removeChildren empties an element, last child first, which takes linear time.
func removeChildren(e *etree.Element) {
	for i := len(e.Child) - 1; i >= 0; i-- {
		e.RemoveChildAt(i)
	}
}

// removeFromList removes an element, and then each list around it that has become empty, since Excel rejects those.
func removeFromList(e *etree.Element) {
	list := e.Parent()
	remove(e)
	left := len(list.ChildElements())
	if list.SelectAttr("count") != nil {
		setNumber(list, "count", left)
	}
	if left == 0 && list.Parent() != nil && list.Parent().Parent() != nil {
		removeFromList(list)
	}
}

func number(e *etree.Element, attribute string) int {
	n, _ := strconv.Atoi(e.SelectAttrValue(attribute, "")) // an absent number is 0
	return n
}

func setNumber(e *etree.Element, attribute string, n int) { e.CreateAttr(attribute, strconv.Itoa(n)) }
