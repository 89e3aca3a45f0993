"""Requests generated from the OpenAPI description get the answers that it describes."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

OPERATIONS = [
    ("/api/tag", "POST"),
    ("/api/tag/batch", "POST"),
    ("/api/choose", "POST"),
    ("/api/lookup", "GET"),
    ("/api/similarity", "GET"),
]


@pytest.fixture(scope="module")
def schema(client):
    return schemathesis.openapi.from_url(str(client.base_url.join("/openapi.json")))


@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
@pytest.mark.parametrize(("path", "verb"), OPERATIONS)
@settings(max_examples=12, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_no_request_is_a_server_error(schema, path, verb, mode, data):
    case = data.draw(schema[path][verb].as_strategy(generation_mode=mode))
    case.call_and_validate(
        checks=[
            checks.not_a_server_error,
            checks.status_code_conformance,
            checks.response_schema_conformance,
        ]
    )
