@echo off
rem What `run` does, on Windows. PowerShell takes this file for ./run, and cmd for .\run
setlocal
set "venv=%~dp0.venv"
set "extra=[dev]"
if "%~1" == "bkb" set "extra="
set "python=py -3"
where /q py || set "python=python"

fc /b "%~dp0pyproject.toml" "%venv%\installed%extra%" >nul 2>&1 || (
    echo Installing into "%venv%" ... 1>&2
    if not exist "%venv%\Scripts\pip.exe" (%python% -m venv "%venv%" || exit /b 1)
    pushd "%~dp0"
    "%venv%\Scripts\python" -m pip install --quiet --disable-pip-version-check --editable ".%extra%" 1>&2 || exit /b 1
    "%venv%\Scripts\python" -m compileall -q sstc bkb 1>&2
    copy /b /y pyproject.toml "%venv%\installed%extra%" >nul
    copy /b /y pyproject.toml "%venv%\installed" >nul
    popd
)
set "PATH=%venv%\Scripts;%PATH%"
%*
exit /b %errorlevel%
