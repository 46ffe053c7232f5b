package relation

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"pairlab/model/expr"
)

func (o *Output) readJSON(text string) (Value, error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	v, err := decodeValue(decoder, 0)
	if err != nil {
		return v, fmt.Errorf("the output is not JSON (%w)", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return v, errors.New("the output goes on after its JSON")
	}
	if o.Field == "" && v.kind != objectValue {
		return v, errors.New("the output is not a JSON object, so it needs a name, as in OUTPUT JSON [result]")
	}
	return v, nil
}

// decodeValue goes token by token, since a map would lose the order of the keys.
func decodeValue(decoder *json.Decoder, depth int) (Value, error) {
	token, err := decoder.Token()
	switch token := token.(type) {
	case bool:
		return boolOf(token), nil
	case string:
		return Value{kind: textValue, text: token}, nil
	case json.Number:
		number, ok := expr.ParseNumber(string(token))
		if !ok {
			err = errors.New("a number is too large")
		}
		return Value{kind: numberValue, text: string(token), number: number}, err
	case json.Delim:
		if depth == MaxDepth {
			return Value{}, fmt.Errorf("it is nested more than %d deep", MaxDepth)
		}
		return decodeItems(decoder, token == '{', depth+1)
	}
	return Value{}, err
}

func decodeItems(decoder *json.Decoder, keyed bool, depth int) (Value, error) {
	v, seen := Value{kind: listValue}, map[string]bool{}
	if keyed {
		v.kind = objectValue
	}
	for decoder.More() {
		if keyed {
			key, err := decodeValue(decoder, depth)
			if err != nil {
				return v, err
			}
			if seen[key.text] {
				return v, fmt.Errorf("an object has the key %s twice", brief(key))
			}
			seen[key.text], v.keys = true, append(v.keys, key.text)
		}
		item, err := decodeValue(decoder, depth)
		if err != nil {
			return v, err
		}
		v.items = append(v.items, item)
	}
	_, err := decoder.Token()
	return v, err
}
