"""The real pre-commit, with the documented configuration, in another repository."""

import pytest


@pytest.fixture
def use_hook(user, repository, documented, tmp_path_factory):
    user.env["PRE_COMMIT_HOME"] = str(tmp_path_factory.getbasetemp() / "pre-commit")

    def use(hook):
        revision = repository.run("git", "rev-parse", "HEAD").strip()
        config = documented("pre-commit.md", "yaml").replace("id: hivelint", f"id: {hook}")
        config = config.replace("REPOSITORY_URL", repository.path.as_uri()).replace("COMMIT", revision)
        user.write(".pre-commit-config.yaml", config)
        user.commit()
        user.run("pre-commit", "install")

    return use


def test_a_commit_is_refused_until_it_is_right(user, use_hook):
    use_hook("hivelint")
    user.write("report.hql", "SELECT nmae FROM ships;\n")
    user.write("daily.sh", 'hive -e "SELECT hull FROM ships"\n')
    printed = user.commit(status=1)
    assert "report.hql:1:8" in printed
    assert "daily.sh:1:17" in printed
    user.write("report.hql", "SELECT name FROM ships;\n")
    user.write("daily.sh", "echo no SQL here\n")
    assert "Passed" in user.commit()


def test_a_change_to_ddl_answers_for_what_it_breaks_and_no_more(user, use_hook):
    user.write("report.hql", "SELECT tons FROM ships;\n")
    user.write("old.hql", "SELECT hull FROM ships;\n")
    use_hook("hivelint")
    user.write("ddl/ships.hql", "CREATE TABLE ships (id BIGINT, name STRING, tonnes INT);\n")
    printed = user.commit(status=1)
    assert "report.hql:1:8" in printed
    assert "old.hql" not in printed

    user.commit("--no-verify")
    printed = user.run("pre-commit", "run", "--from-ref", "HEAD~1", "--to-ref", "HEAD", status=1)
    assert "report.hql:1:8" in printed
    assert "old.hql" not in printed


def test_the_fixing_hook_rewrites_the_file(user, use_hook):
    use_hook("hivelint-fix")
    user.write("report.hql", "SELECT id\uff0cname FROM ships;\n")
    assert "files were modified by this hook" in user.commit(status=1)
    assert (user.path / "report.hql").read_text() == "SELECT id,name FROM ships;\n"
    user.commit()


def test_the_system_hook_uses_the_installed_program(user, use_hook, installed):
    use_hook("hivelint-system")
    user.write("report.hql", "SELECT nmae FROM ships;\n")
    user.add_to_path(installed)
    assert "report.hql:1:8" in user.commit(status=1)
