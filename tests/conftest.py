import pytest
from hypothesis import HealthCheck, settings

from armor_roll.site.build import current_build

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site():
    return current_build()
