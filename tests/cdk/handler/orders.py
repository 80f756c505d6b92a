"""The function of the CDK app. The sandbox runs no code, so only its upload is tested."""


def run(event: object, _context: object) -> object:
    return event
